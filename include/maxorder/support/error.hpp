#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace maxorder {

/// An option, by its name in the table of `request/options.hpp`, and its value if that matters.
struct Setting {
  std::string option;
  std::string value = {};

  bool operator==(const Setting&) const = default;
};

/// How a front end writes a setting, such as `--max-order 5` or `max_order=5`.
using Spelling = std::function<std::string(const Setting&)>;
/// As in `max-order '5'`.
std::string spell_plainly(const Setting& setting);

/// A sentence in which the settings are left for each front end to spell.
struct Wording {
  using Part = std::variant<std::string, Setting>;

  // NOLINTBEGIN(google-explicit-constructor): most messages are plain text
  Wording(const char* text) : parts{text} {}
  Wording(std::string text) : parts{std::move(text)} {}
  // NOLINTEND(google-explicit-constructor)
  Wording(std::initializer_list<Part> given) : parts(given) {}

  Wording& operator+=(const Wording& more);
  std::string text(const Spelling& spell = spell_plainly) const;
  std::vector<Setting> settings() const;

  std::vector<Part> parts;
};

/// What a user can do about an error.
struct Remedy {
  enum class Change {
    proven,  ///< With this setting alone changed, a solution was found.
    give,
    raise,
    lower,
    run,  ///< Another command, which `setting.value` names.
  };

  static Remedy give(const char* option, const char* value = "") { return {Change::give, {option, value}}; }
  static Remedy raise(const char* option) { return {Change::raise, {option}}; }
  static Remedy lower(const char* option) { return {Change::lower, {option}}; }
  static Remedy run(const char* command) { return {Change::run, {"", command}}; }

  Change change = Change::give;
  Setting setting = {};
};

/// The base of everything the library throws.
class Error : public std::runtime_error {
 public:
  explicit Error(Wording cause, std::vector<Remedy> remedies = {});

  const Wording& cause() const { return cause_; }
  const std::vector<Remedy>& remedies() const { return remedies_; }
  /// The cause and the remedies. `what()` is the same, spelt plainly.
  std::string text(const Spelling& spell) const;

 private:
  Wording cause_;
  std::vector<Remedy> remedies_;
};

/// A file, word, position or option that cannot be used.
struct InputError : Error {
  using Error::Error;
};

/// A word or note that the corpus lacks.
struct UnknownToken : InputError {
  using InputError::InputError;
};

/// A limit of time, memory or size was reached. Nothing is known about solutions.
struct LimitError : Error {
  using Error::Error;
};

/// Rejection gave up before it found a sample.
struct TooRare : LimitError {
  using LimitError::LimitError;
};

/// The context was told to stop, or its time ran out.
struct Stopped : LimitError {
  Stopped() : LimitError("the job was stopped") {}
  explicit Stopped(double time_limit);
};

/// A sequence was asked for, and there is provably none.
struct NoSolution : Error {
  NoSolution() : Error("no sequence meets the request") {}
  using Error::Error;
};

}  // namespace maxorder
