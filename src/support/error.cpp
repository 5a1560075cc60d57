#include "maxorder/support/error.hpp"

#include <array>
#include <fmt/ranges.h>

namespace maxorder {
namespace {

std::string whole_text(const Wording& cause, const std::vector<Remedy>& remedies, const Spelling& spell) {
  constexpr std::array verbs{"with", "give", "raise", "lower", "use"};  // by change
  std::vector<std::string> proven;
  std::vector<std::string> others;
  for (const auto& [change, setting] : remedies) {
    const std::string object = change == Remedy::Change::run ? fmt::format("`{}`", setting.value) : spell(setting);
    auto& list = change == Remedy::Change::proven ? proven : others;
    list.push_back(fmt::format("{} {}", verbs.at(static_cast<std::size_t>(change)), object));
  }
  std::string text = cause.text(spell);
  if (!others.empty()) text += fmt::format("; {}", fmt::join(others, ", or "));
  if (!proven.empty()) text += fmt::format("\nThere is one {}.", fmt::join(proven, ", or "));
  return text;
}

}  // namespace

std::string spell_plainly(const Setting& setting) {
  return setting.value.empty() ? setting.option : fmt::format("{} '{}'", setting.option, setting.value);
}

Wording& Wording::operator+=(const Wording& more) {
  parts.insert(parts.end(), more.parts.begin(), more.parts.end());
  return *this;
}

std::string Wording::text(const Spelling& spell) const {
  std::string text;
  for (const Part& part : parts)
    text += std::holds_alternative<Setting>(part) ? spell(std::get<Setting>(part)) : std::get<std::string>(part);
  return text;
}

std::vector<Setting> Wording::settings() const {
  std::vector<Setting> named;
  for (const Part& part : parts)
    if (const Setting* setting = std::get_if<Setting>(&part)) named.push_back(*setting);
  return named;
}

Error::Error(Wording cause, std::vector<Remedy> remedies)
    : runtime_error(whole_text(cause, remedies, spell_plainly)),
      cause_(std::move(cause)),
      remedies_(std::move(remedies)) {}

Stopped::Stopped(double time_limit)
    : LimitError(fmt::format("the time limit of {:g} s was reached", time_limit), {Remedy::raise("time-limit")}) {}

std::string Error::text(const Spelling& spell) const { return whole_text(cause_, remedies_, spell); }

}  // namespace maxorder
