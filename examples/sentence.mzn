% Twelve different words, of which the last is "king". Run it with the corpus's words:
%   maxorder vocabulary --dzn book.txt > words.dzn
%   minizinc --solver maxorder sentence.mzn words.dzn -D 'corpus = "book.txt"'

include "maxorder.mzn";
include "all_different.mzn";

string: corpus;
array[int] of string: tokens;

array[1..12] of var index_set(tokens): x;
constraint x[12] in {i | i in index_set(tokens) where tokens[i] = "king"};
constraint all_different(x);
constraint max_order(x, corpus, 2, 6, 1);

output [join(" ", [tokens[fix(word)] | word in x])];
