// A vector for a large table that is read in no order. In ordinary pages nearly every such read would also miss the
// processor's cache of addresses, so the table asks for pages of 2 MB. Where there are none it is a plain vector.
#pragma once

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace lodbench {

template <typename T>
struct HugePageAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name

  HugePageAllocator() = default;
  template <typename Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}
  friend bool operator==(HugePageAllocator, HugePageAllocator) = default;

  [[nodiscard]] T* allocate(std::size_t count) {
    if (!is_large(count)) return std::allocator<T>().allocate(count);
    const std::size_t bytes = (count * sizeof(T) + page_bytes - 1) / page_bytes * page_bytes;
    void* const start = ::operator new(bytes, std::align_val_t{page_bytes});
#ifdef MADV_HUGEPAGE
    // Only a hint, so it may fail.
    madvise(start, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<T*>(start);
  }

  void deallocate(T* start, std::size_t count) {
    if (is_large(count)) {
      ::operator delete(start, std::align_val_t{page_bytes});
    } else {
      std::allocator<T>().deallocate(start, count);
    }
  }

 private:
  static constexpr std::size_t page_bytes = std::size_t{2} << 20U;

  /// A smaller table would waste too much of its page.
  static bool is_large(std::size_t count) { return count * sizeof(T) >= page_bytes; }
};

template <typename T>
using LargeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace lodbench
