% The no-good automaton of a corpus as a global constraint. A value is a word's place in what
% `maxorder vocabulary --dzn CORPUS` prints, from 1. The corpus's path is read from where MiniZinc was started.

annotation maxorder_corpus(string: path);
predicate maxorder_post(array[int] of var int: x, int: order, int: max_order, int: seed, var bool: fresh);

% MiniZinc merges calls with equal arguments, whatever their annotations, so each gets a variable of its own.
predicate maxorder_call(array[int] of var int: x, string: corpus, int: order, int: max_order, int: seed) =
  let { var bool: fresh } in maxorder_post(x, order, max_order, seed, fresh) :: maxorder_corpus(corpus);

% x starts and ends as a sentence does, follows the corpus's Markov model, and copies no run of max_order words.
predicate max_order(array[int] of var int: x, string: corpus, int: order, int: max_order) =
  maxorder_call(x, corpus, order, max_order, -1);

% The same, and search decides x first, drawing each word by belief propagation.
predicate max_order(array[int] of var int: x, string: corpus, int: order, int: max_order, int: seed) =
  maxorder_call(x, corpus, order, max_order, abs(seed));
