% The no-good automaton of a corpus as a global constraint. A value is a word's place in what
% `maxorder vocabulary --dzn CORPUS` prints, from 1. The corpus's path is read from where MiniZinc was started.

% x starts and ends as a sentence does, follows the corpus's Markov model, and copies no run of max_order words.
predicate max_order(array[int] of var int: x, string: corpus, int: order, int: max_order) =
  maxorder_call(x, corpus, order, max_order, [], "none");

% The same, and search decides x first, drawing it by belief propagation. The solver's -r changes the draws too.
predicate max_order(array[int] of var int: x, string: corpus, int: order, int: max_order, int: seed) =
  maxorder_call(x, corpus, order, max_order, [], show(abs(seed)));

% As max_order, and cost is the sum of -1000 ln p over the steps and the ending, each rounded.
predicate max_order_cost(array[int] of var int: x, string: corpus, int: order, int: max_order, var int: cost) =
  maxorder_call(x, corpus, order, max_order, [cost], "none");

% The same, and search decides x first, trying the word with the likeliest way to finish first.
predicate max_order_best(array[int] of var int: x, string: corpus, int: order, int: max_order, var int: cost) =
  maxorder_call(x, corpus, order, max_order, [cost], "best");

% On any of these, sets an option of the command line: tokens, split, encoding, start or end.
annotation maxorder_option(string: name, string: value);

% FlatZinc takes no string as an argument, and no number above 2^31, so those go in annotations. MiniZinc merges calls
% with equal arguments, whatever their annotations, so each gets a variable of its own.
annotation maxorder_corpus(string: path);
annotation maxorder_search(string: seed_or_kind);
predicate maxorder_post(array[int] of var int: x, int: order, int: max_order, array[int] of var int: cost,
                        var bool: fresh);
predicate maxorder_call(array[int] of var int: x, string: corpus, int: order, int: max_order,
                        array[int] of var int: cost, string: search) =
  let { var bool: fresh } in
  maxorder_post(x, order, max_order, cost, fresh) :: maxorder_corpus(corpus) :: maxorder_search(search);
