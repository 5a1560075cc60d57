#pragma once

// Constraints that are written for Gecode, put to work without search.

#include <cstdint>
#include <functional>
#include <gecode/int.hh>

#include "maxorder/request/request.hpp"

namespace maxorder {

/// Posts the user's own constraints on the tokens, once for each length. If it makes variables that the tokens do not
/// decide, it must post a brancher for them too, or whatever uses it throws InputError.
using Post = std::function<void(Gecode::Space&, const Gecode::IntVarArgs&)>;

/// The problem with the user's constraints as one more `Condition`, so that a `Sampler` draws exactly from its
/// solutions: Gecode tries each sample, and rejects those that fail. What propagation proves of all solutions goes
/// into the messages, namely narrowed domains, tokens that must come, and totals.
///
/// The result keeps a copy of `post`, which one thread at a time may call. What that refers to must outlive it.
Problem with_post(Problem problem, Post post);

struct MassEstimate {
  /// The natural logarithm of the sum of all solutions' weights. Minus infinity only if there is provably none.
  double log_mass = 0;
  /// Of the mass, as a share of it. While it is small, it is that of the logarithm too.
  double standard_error = 0;
  std::uint64_t solutions = 0;  ///< How many of the samples were solutions.
};

struct MassOptions {
  std::uint64_t samples = 100'000;  ///< Shared between the lengths.
  std::uint64_t seed = 0;
};

/// Estimates the mass of a problem under the user's constraints, without bias, by importance sampling with weights that
/// it learns as `branch` does. Throws TooRare if no sample is a solution.
MassEstimate estimate_mass(const Problem& problem, const Post& post, const MassOptions& options = {});

}  // namespace maxorder
