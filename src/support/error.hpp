#pragma once

#include <stdexcept>

namespace maxorder {

/// The base of everything the library throws.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file, word, position or option that cannot be used.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A word or note that the corpus lacks.
class UnknownToken : public InputError {
 public:
  using InputError::InputError;
};

/// A limit of time, memory or size was reached. Nothing is known about solutions.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// Rejection gave up before it found a sample.
class TooRare : public LimitError {
 public:
  using LimitError::LimitError;
};

/// A sequence was asked for, and there is provably none.
class NoSolution : public Error {
 public:
  NoSolution() : Error("no sequence meets the request") {}
  using Error::Error;
};

}  // namespace maxorder
