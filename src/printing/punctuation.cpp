#include "src/printing/punctuation.hpp"

#include <algorithm>
#include <optional>

#include "src/corpus/sentences.hpp"
#include "src/corpus/unicode.hpp"

namespace maxorder {
namespace {

using Role = Joint::Role;

/// Each quote before the one that closes it. Where a sign has two partners, the first pair is the commoner.
constexpr std::u32string_view quote_pairs = U"\"\"''“”‘’«»‹›「」『』„“‚‘»«›‹””";

std::optional<char32_t> quote_partner(char32_t sign, Role role) {
  for (std::size_t i = role == Role::open ? 0 : 1; i < quote_pairs.size(); i += 2)
    if (quote_pairs[i] == sign) return quote_pairs[i ^ 1];
  return std::nullopt;
}

/// Most quotes open in one language and close in another, so the side that touches a word decides.
Role quote_role(std::u32string_view gap, std::size_t at) {
  const bool space_before = gap.substr(0, at).find(' ') != std::u32string_view::npos;
  const bool space_after = gap.find(' ', at) != std::u32string_view::npos;
  const auto type = u_charType(static_cast<UChar32>(gap[at]));
  if (type == U_START_PUNCTUATION) return Role::open;
  if (type == U_END_PUNCTUATION) return Role::close;
  if (gap[at] == U'«' || gap[at] == U'»' ? space_before == space_after || gap.size() > 2
                                         : space_before == space_after) {
    if (type == U_INITIAL_PUNCTUATION) return Role::open;
    if (type == U_FINAL_PUNCTUATION) return Role::close;
    return at + 1 == gap.size() && at > 0 ? Role::open : Role::close;
  }
  return space_before ? Role::open : Role::close;
}

/// The gap without markup, its white space made single spaces.
std::u32string tidy(std::string_view gap) {
  const std::size_t first_break = gap.find('\n');
  const std::size_t last_break = gap.rfind('\n');
  std::u32string kept;
  for (std::size_t at = 0; at < gap.size();) {
    const bool on_own_line = first_break < at && at < last_break;  // a rule or an ornament
    const UChar32 sign = unicode::next(gap, at);
    if (unicode::is_space(sign)) {
      if (!kept.ends_with(' ')) kept += ' ';
    } else if (!on_own_line && sign != '_' && sign != '*' && u_isprint(sign) != 0) {
      kept += static_cast<char32_t>(sign);
    }
  }
  if (kept == U"- " && first_break != std::string_view::npos) return U"-";  // wrapped after a hyphen
  if (first_break == last_break && first_break != std::string_view::npos && !kept.starts_with(' ') &&
      (kept.ends_with(U"-- ") || kept.ends_with(U"— ")))
    kept.pop_back();  // or after a dash
  return kept.empty() && !gap.empty() ? U" " : kept;
}

/// A single quote or an apostrophe that stands between two words.
struct Tick {
  enum class Kind { opens, before_word, after_word, closes, paragraph };
  Kind kind;
  std::size_t word;  // the one that it touches
  std::uint32_t size = 0;
};

std::vector<Tick> find_ticks(const Corpus::File& file) {
  std::vector<Tick> ticks;
  for (std::size_t i = 0; i <= file.extents.size(); ++i) {
    const std::size_t begin = i == 0 ? 0 : file.extents[i - 1].end;
    const std::size_t end = i == file.extents.size() ? file.text.size() : file.extents[i].begin;
    const std::string_view gap = std::string_view(file.text).substr(begin, end - begin);
    if (gap == " ") continue;
    for (std::size_t at = 0, line_ends = 0; at < gap.size();) {
      const std::size_t here = at;
      const UChar32 sign = unicode::next(gap, at);
      const auto size = static_cast<std::uint32_t>(at - here);
      if (sign == '\n' && ++line_ends == 2) ticks.push_back({Tick::Kind::paragraph, i});
      if (sign != '\'' && sign != U'’' && sign != U'‘') continue;
      if (here == 0 && i > 0)
        ticks.push_back({Tick::Kind::after_word, i - 1, size});
      else if (at == gap.size() && i < file.extents.size())
        ticks.push_back({sign == U'‘' ? Tick::Kind::opens : Tick::Kind::before_word, i, size});
      else
        ticks.push_back({sign == U'‘' ? Tick::Kind::opens : Tick::Kind::closes, i});
    }
  }
  ticks.push_back({Tick::Kind::paragraph, file.extents.size()});
  return ticks;
}

}  // namespace

Joint Joint::parse(std::string_view gap, bool ends_sentence, std::string_view full_stop) {
  Joint joint{.signs = {}, .ends_sentence = ends_sentence};
  const std::u32string signs = tidy(gap);
  for (std::size_t i = 0; i < signs.size(); ++i) {
    const auto sign = static_cast<UChar32>(signs[i]);
    Sign& added = joint.signs.emplace_back(Sign{sign == ' ' ? Role::space : Role::plain, unicode::encode(sign)});
    if (is_terminal(sign)) {
      added.role = Role::terminal;
    } else if (const auto partner = quote_partner(signs[i], quote_role(signs, i))) {
      added.role = quote_role(signs, i);
      added.partner = unicode::encode(static_cast<UChar32>(*partner));
    } else if (const UChar32 mirror = u_getBidiPairedBracket(sign); mirror != sign) {
      added = {u_charType(sign) == U_START_PUNCTUATION ? Role::open : Role::close, added.text, unicode::encode(mirror),
               true};
    } else if (sign == U'’' || sign == U'‘') {
      added.text.clear();
    }
  }
  if (ends_sentence && std::ranges::find(joint.signs, Role::terminal, &Sign::role) == joint.signs.end() &&
      std::ranges::find(joint.closing(), Role::plain, &Sign::role) == joint.closing().end())
    joint.signs.insert(joint.signs.begin(), {Role::terminal, std::string(full_stop)});
  return joint;
}

std::span<const Joint::Sign> Joint::closing() const {
  const auto ends = [](const Sign& sign) { return sign.role == Role::terminal || sign.role == Role::close; };
  const auto first_open = std::ranges::find(signs, Role::open, &Sign::role);
  const auto after_last_end = std::find_if(std::make_reverse_iterator(first_open), signs.rend(), ends).base();
  return {signs.begin(),
          std::find_if(after_last_end, first_open, [](const Sign& sign) { return sign.role == Role::space; })};
}

std::span<const Joint::Sign> Joint::opening() const {
  return {std::ranges::find(signs, Role::open, &Sign::role), signs.end()};
}

std::vector<Extent> with_apostrophes(const Corpus::File& file, std::span<const Token> tokens) {
  using Kind = Tick::Kind;
  std::vector<Extent> extents(file.extents.begin(), file.extents.end());
  const std::vector<Tick> ticks = find_ticks(file);

  // A word that nearly always follows a tick, and does so in lower case too, has lost its first letters.
  std::vector<int> elided(static_cast<std::size_t>(std::ranges::max(tokens)) + 1);
  std::vector<bool> in_lower_case(elided.size());
  for (const Token token : tokens) elided[static_cast<std::size_t>(token)] -= 3;
  for (const Tick& tick : ticks) {
    if (tick.kind != Kind::before_word) continue;
    const auto token = static_cast<std::size_t>(tokens[tick.word]);
    elided[token] += 4;
    if (!unicode::is_capitalised(std::string_view(file.text).substr(extents[tick.word].begin)))
      in_lower_case[token] = true;
  }

  bool open = false;
  for (auto tick = ticks.begin(); tick + 1 != ticks.end(); ++tick) {
    const Tick& next = tick[1];
    if (tick->kind == Kind::before_word) {
      const auto token = static_cast<std::size_t>(tokens[tick->word]);
      const bool is_closed = next.kind == Kind::closes ||
                             (next.kind == Kind::after_word && extents[next.word].end - extents[next.word].begin > 2);
      const bool curly = tick->size > 1;
      if (curly || open || !is_closed || (elided[token] > 1 && in_lower_case[token]))
        extents[tick->word].begin -= tick->size;
      else
        open = true;
    } else if (tick->kind == Kind::after_word && (!open || next.kind == Kind::closes)) {
      extents[tick->word].end += tick->size;
    } else {
      open = tick->kind == Kind::opens;
    }
  }
  return extents;
}

}  // namespace maxorder
