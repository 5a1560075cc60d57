#pragma once

namespace maxorder {

/// The index of the last of `size` ascending keys that is at most `wanted`, or 0. Unlike the standard searches it has
/// no branch, which would be as good as random.
template <class Index, class Key, class KeyAt>
Index seek(Index size, Key wanted, const KeyAt& key_at) {
  Index first = 0;
  for (; size > 1; size -= size / 2) first += key_at(first + size / 2) <= wanted ? size / 2 : 0;
  return first;
}

}  // namespace maxorder
