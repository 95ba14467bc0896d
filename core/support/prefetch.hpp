// A hint that memory will be needed soon.
#pragma once

namespace lodbench {

template <typename T>
void prefetch(const T& object) {
  __builtin_prefetch(&object);
  // GCC deletes calls of a function that does nothing but prefetch.
  asm volatile("");
}

}  // namespace lodbench
