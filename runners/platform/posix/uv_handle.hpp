// libuv's errors as exceptions, and its handles as objects that close themselves.
#pragma once

#include <uv.h>

#include <memory>
#include <system_error>
#include <type_traits>

namespace lodbench::runner {

/// libuv's errors are negative values of errno.
inline void require_uv(int status) {
  if (status < 0) throw std::system_error(-status, std::generic_category(), "programs cannot be started");
}

/// A handle's memory must last until its loop has closed it.
struct CloseHandle {
  template <typename Kind>
  void operator()(Kind* handle) const {
    uv_close(reinterpret_cast<uv_handle_t*>(handle),
             [](uv_handle_t* closed) { delete reinterpret_cast<Kind*>(closed); });
  }
};
template <typename Kind>
using Handle = std::unique_ptr<Kind, CloseHandle>;

/// `init` is one of libuv's functions such as uv_timer_init. The handle's callbacks find `owner` in its `data`.
template <typename Kind, typename... Arguments>
Handle<Kind> open_handle(uv_loop_t& loop, void* owner, int (*init)(uv_loop_t*, Kind*, Arguments...),
                         std::type_identity_t<Arguments>... arguments) {
  auto handle = std::make_unique<Kind>();
  require_uv(init(&loop, handle.get(), arguments...));
  handle->data = owner;
  return Handle<Kind>(handle.release());
}

}  // namespace lodbench::runner
