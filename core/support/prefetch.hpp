// A hint that memory will be needed soon.
#pragma once

namespace lodbench {

template <typename T>
void prefetch([[maybe_unused]] const T& object) {
#ifdef __GNUC__
  __builtin_prefetch(&object);
  // GCC deletes calls of a function that does nothing but prefetch.
  asm volatile("");
#endif
}

}  // namespace lodbench
