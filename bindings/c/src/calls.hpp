// What every function of lod.h does on its way in and out: finding its object, and turning failures into statuses.
//
// A check that fails throws a Refusal, which never leaves the library.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "lodbench/lod.h"

namespace lodbench::c_api {

struct Refusal {
  lod_status status;
  std::string message;
};

/// What a handle names. Each kind has a `name` for messages.
struct Object {
  static constexpr const char* name = "an object";

  virtual ~Object() = default;

  std::atomic<bool> is_busy = false;
  /// Memory ran out in the middle of a change.
  bool is_broken = false;
};

/// Keeps the object until it is destroyed, and writes its handle. `created` is not null.
void give_handle(std::shared_ptr<Object> object, lod_handle* created);
/// Null if there is none.
std::shared_ptr<Object> object_of(lod_handle handle);
[[noreturn]] void refuse_handle(lod_handle handle, const char* wanted);
/// Keeps the message of the exception that is being handled for `lod_last_error`, and returns its status.
lod_status status_of_exception(const char* function) noexcept;

template <typename Kind>
std::shared_ptr<Kind> find(lod_handle handle) {
  std::shared_ptr<Kind> found = std::dynamic_pointer_cast<Kind>(object_of(handle));
  if (!found) refuse_handle(handle, Kind::name);
  return found;
}

template <typename Body>
lod_status guarded(const char* function, const Body& body) noexcept {
  try {
    body();
    return LOD_OK;
  } catch (...) {
    return status_of_exception(function);
  }
}

/// Has an object to itself while it lasts.
class Turn {
 public:
  explicit Turn(Object& object);
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { object_.is_busy.store(false, std::memory_order_release); }

 private:
  Object& object_;
};

/// Runs `body(object)` for a kind that takes one call at a time.
template <typename Kind, typename Body>
lod_status with(const char* function, lod_handle handle, const Body& body) noexcept {
  return guarded(function, [&] {
    const std::shared_ptr<Kind> object = find<Kind>(handle);
    const Turn turn(*object);
    try {
      body(*object);
    } catch (const std::exception&) {
      object->is_broken = true;
      throw;
    }
  });
}

/// Gives what `make()` returns a handle. If that fails, the handle is 0.
template <typename Make>
lod_status create(const char* function, lod_handle* created, const Make& make) noexcept {
  return guarded(function, [&] {
    if (created == nullptr) throw Refusal{LOD_BAD_ARGUMENT, "created is null"};
    *created = 0;
    give_handle(make(), created);
  });
}

}  // namespace lodbench::c_api
