#pragma once

#include "maxorder/support/error.hpp"

namespace maxorder::remedy {

inline Remedy give(const char* option, const char* value = "") { return {Remedy::Change::give, {option, value}}; }
inline Remedy raise(const char* option) { return {Remedy::Change::raise, {option}}; }
inline Remedy lower(const char* option) { return {Remedy::Change::lower, {option}}; }
inline Remedy run(const char* command) { return {Remedy::Change::run, {"", command}}; }

}  // namespace maxorder::remedy
