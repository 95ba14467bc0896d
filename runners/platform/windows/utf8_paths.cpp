// Makes std::filesystem::path read a std::string as UTF-8 with MinGW's g++ 12.
//
// That version writes a path as UTF-8, but reads one a byte at a time, so "Zoë" would name another file after a round
// trip. It reads with std::codecvt<wchar_t, char>::do_in, and runners/CMakeLists.txt has the linker send those calls
// here.
#if defined(__MINGW32__) && !defined(__clang__) && __GNUC__ < 13

#include <algorithm>
#include <cwchar>
#include <locale>

#include "runners/platform/windows/win32.hpp"

namespace lodbench::runner {

std::codecvt_base::result read_as_utf8(
    const void* facet, std::mbstate_t& state, const char* from, const char* from_end, const char*& from_next,
    wchar_t* to, wchar_t* to_end, wchar_t*& to_next) __asm__("__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_");

std::codecvt_base::result read_as_utf8(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                       const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                       wchar_t*& to_next) {
  const std::wstring wide = widened({from, from_end});
  from_next = from;
  to_next = to;
  if (std::ssize(wide) > to_end - to) return std::codecvt_base::partial;
  from_next = from_end;
  to_next = std::ranges::copy(wide, to).out;
  return std::codecvt_base::ok;
}

}  // namespace lodbench::runner

#endif
