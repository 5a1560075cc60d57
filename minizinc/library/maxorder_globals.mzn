% MiniZinc's global constraints that go to Gecode whole. The build makes a file for each fzn_ predicate here, which
% includes this one. Global cardinality is left to become counts, which on a vocabulary are far cheaper.

% The solver takes note of this one, to bound a cost on the same variables.
predicate maxorder_all_different(array[int] of var int: x);
predicate fzn_all_different_int(array[int] of var int: x) = maxorder_all_different(x);

predicate gecode_all_equal_int(array[int] of var int: x);
predicate fzn_all_equal_int(array[int] of var int: x) = gecode_all_equal_int(x);

predicate gecode_among(var int: n, array[int] of var int: x, set of int: v);
predicate fzn_among(var int: n, array[int] of var int: x, set of int: v) = gecode_among(n, x, v);

predicate gecode_count(array[int] of var int: x, var int: y, var int: c);
predicate fzn_count_eq(array[int] of var int: x, var int: y, var int: c) = gecode_count(x, y, c);

predicate gecode_nvalue(var int: n, array[int] of var int: x);
predicate fzn_nvalue(var int: n, array[int] of var int: x) = gecode_nvalue(n, x);

predicate gecode_member_int(array[int] of var int: x, var int: y);
predicate fzn_member_int(array[int] of var int: x, var int: y) = gecode_member_int(x, y);

predicate gecode_increasing_int(array[int] of var int: x);
predicate fzn_increasing_int(array[int] of var int: x) = gecode_increasing_int(x);

predicate gecode_decreasing_int(array[int] of var int: x);
predicate fzn_decreasing_int(array[int] of var int: x) = gecode_decreasing_int(x);

predicate gecode_array_int_lt(array[int] of var int: x, array[int] of var int: y);
predicate fzn_lex_less_int(array[int] of var int: x, array[int] of var int: y) = gecode_array_int_lt(x, y);

predicate gecode_array_int_lq(array[int] of var int: x, array[int] of var int: y);
predicate fzn_lex_lesseq_int(array[int] of var int: x, array[int] of var int: y) = gecode_array_int_lq(x, y);

predicate gecode_table_int(array[int] of var int: x, array[int] of int: t);
predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) = gecode_table_int(x, array1d(t));

predicate gecode_regular(array[int] of var int: x, int: Q, int: S, array[int] of int: d, int: q0, set of int: F);
predicate fzn_regular(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F) =
  gecode_regular(x, Q, S, array1d(d), q0, F);
