% The likeliest twelve bars in which no chord comes twice. Each line of the corpus is a chorus:
%   maxorder vocabulary --dzn --tokens raw blues.txt > chords.dzn
%   minizinc --solver maxorder blues.mzn chords.dzn -D 'corpus = "blues.txt"; size = 12'

include "maxorder.mzn";
include "all_different.mzn";

string: corpus;
int: size;
array[int] of string: tokens;

array[1..size] of var index_set(tokens): x;
var int: cost;
constraint all_different(x);
constraint max_order_best(x, corpus, 1, 6, cost) :: maxorder_option("tokens", "raw");
solve minimize cost;

output [join(" ", [tokens[fix(chord)] | chord in x]), "\ncost \(cost)"];
