#pragma once

// Every command and every option, for front ends to loop over.

#include "maxorder/request/request.hpp"
#include "maxorder/support/context.hpp"

namespace maxorder {

struct Given;
namespace rules {
struct Reader;
}  // namespace rules

/// What only a front end needs to know.
struct Display {
  enum class Page { man, markdown, bash };

  bool json = false;
  bool show_seed = false;
  bool dzn = false;
  Page page = Page::man;
};

/// What the options of one call fill in. The request's model is then to be made of the files.
struct Call {
  /// With a random seed.
  Call();

  CorpusFiles files;
  Request request;
  Context context;
  Display display;
};

struct Command {
  std::string name;
  std::string summary;
  std::string examples;
};

struct Option {
  enum class Type { flag, number, choice, text };
  /// Whether it may come again, and whether one of the values is then enough.
  enum class Repeats { no, yes, as_choice, as_choice_by_position };

  std::string name;
  std::string form;  ///< Of its value, such as "MIN..MAX" or "bp|lex".
  std::string help;  ///< With the default in brackets.
  Type type = Type::text;
  std::function<void(Call&, const Given&)> store = {};
  Repeats repeats = Repeats::no;
  void (*read)(rules::Reader&, Constraints&) = nullptr;  ///< If it makes a `Rule`.
  std::string group = {};
  std::string commands = {};  ///< With a space on both sides of each.

  bool is_for(std::string_view command) const;
  /// Takes a value as it is typed, which a flag lacks. Throws InputError if it is none.
  void set(Call& call, std::string_view value = {}) const;
};

const std::vector<Command>& all_commands();
/// A name may stand more than once, for different commands.
const std::vector<Option>& all_options();
/// The first of that name, or the one that a command takes. Null if there is none.
const Option* find_option(std::string_view name, std::string_view command = {});

}  // namespace maxorder
