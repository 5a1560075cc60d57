#pragma once

#include <memory>
#include <span>
#include <vector>

#include "maxorder/corpus/token.hpp"

namespace maxorder {

/// The sounds that each token can end on. Tokens rhyme when they differ and have one in common. Cheap to copy.
class Rhymes {
 public:
  /// `sounds` is by token, and numbers them from 0.
  explicit Rhymes(std::vector<std::vector<int>> sounds) {
    auto data = std::make_shared<Data>(Data{std::move(sounds), {}});
    for (Token token = 0; const std::vector<int>& own : data->sounds) {
      for (const int sound : own) {
        data->tokens.resize(std::max(data->tokens.size(), static_cast<std::size_t>(sound) + 1));
        data->tokens[static_cast<std::size_t>(sound)].push_back(token);
      }
      ++token;
    }
    data_ = std::move(data);
  }

  int token_count() const { return static_cast<int>(data_->sounds.size()); }
  std::span<const int> sounds(Token token) const { return data_->sounds[static_cast<std::size_t>(token)]; }
  /// In ascending order.
  std::span<const Token> tokens(int sound) const { return data_->tokens[static_cast<std::size_t>(sound)]; }

 private:
  struct Data {
    std::vector<std::vector<int>> sounds;
    std::vector<Sequence> tokens;
  };
  std::shared_ptr<const Data> data_;
};

}  // namespace maxorder
