#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace maxorder {

/// One way to say a word, in ARPAbet.
struct Pronunciation {
  enum class Stress { none, secondary, primary };
  struct Phone {
    std::string name;  ///< In lower case, without the stress.
    Stress stress = Stress::none;
    bool is_vowel() const;
    bool operator==(const Phone&) const = default;
  };

  std::vector<Phone> phones;

  /// By syllable.
  std::vector<Stress> stresses() const;
  /// From the last stressed vowel on.
  std::string rhyme() const;
  bool operator==(const Pronunciation&) const = default;
};

/// A pronouncing dictionary in CMUdict's format or Festival's. Cheap to copy and to share.
class Dictionary {
 public:
  /// Where Debian's festlex-cmu puts its own.
  static constexpr const char* usual_path = "/usr/share/festival/dicts/cmu/cmudict-0.4.out";

  /// A file that is not UTF-8 is in `encoding`, or else in Latin-1.
  static Dictionary from_file(const std::string& path = usual_path, const std::string& encoding = {});
  static Dictionary from_text(std::string text, const std::string& name = "the dictionary");

  /// Of a folded word. Those without a vowel are left out, and so are the names of its letters if it has another.
  std::vector<Pronunciation> find(std::string_view word) const;

 private:
  struct Data;
  explicit Dictionary(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace maxorder
