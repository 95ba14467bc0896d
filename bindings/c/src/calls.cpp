#include "bindings/c/src/calls.hpp"

#include <array>
#include <cstdio>
#include <mutex>
#include <unordered_map>

namespace lodbench::c_api {
namespace {

struct Registry {
  std::mutex mutex;
  std::unordered_map<lod_handle, std::shared_ptr<Object>> objects;
  /// Handles start high, so that a count or an index that is passed by mistake is none.
  lod_handle next = lod_handle{1} << 48U;
};

/// It is never destroyed, as other languages' finalizers may call after the process has begun to exit.
Registry& registry() {
  static auto* const the_one = new Registry;
  return *the_one;
}

/// Of a fixed size, so that it can also say that memory has run out.
thread_local std::array<char, 512> last_error{};

}  // namespace

void give_handle(std::shared_ptr<Object> object, lod_handle* created) {
  const std::scoped_lock lock(registry().mutex);
  registry().objects.emplace(registry().next, std::move(object));
  *created = registry().next++;
}

std::shared_ptr<Object> object_of(lod_handle handle) {
  const std::scoped_lock lock(registry().mutex);
  const auto found = registry().objects.find(handle);
  return found == registry().objects.end() ? nullptr : found->second;
}

void refuse_handle(lod_handle handle, const char* wanted) {
  throw Refusal{LOD_BAD_HANDLE, "the handle " + std::to_string(handle) +
                                    (object_of(handle) ? std::string(" is not that of ") + wanted
                                                       : " names nothing: it was destroyed, or never given out")};
}

lod_status status_of_exception(const char* function) noexcept {
  const auto say = [function](const char* message) {
    std::snprintf(last_error.data(), last_error.size(), "%s: %s", function, message);
  };
  try {
    throw;
  } catch (const Refusal& refusal) {
    say(refusal.message.c_str());
    return refusal.status;
  } catch (...) {
    // The algorithms throw nothing of their own, and their containers only for lack of room.
    say("memory ran out");
    return LOD_OUT_OF_MEMORY;
  }
}

Turn::Turn(Object& object) : object_(object) {
  if (object.is_busy.exchange(true, std::memory_order_acquire))
    throw Refusal{LOD_BUSY, "another call is using this object; make one at a time"};
  if (!object.is_broken) return;
  object.is_busy.store(false, std::memory_order_release);
  throw Refusal{LOD_OUT_OF_MEMORY, "memory ran out in an earlier call; destroy this object"};
}

}  // namespace lodbench::c_api

using namespace lodbench::c_api;

uint32_t lod_version() {
  return LOD_VERSION_MAJOR * 65536 + LOD_VERSION_MINOR;
}

const char* lod_last_error() {
  return last_error.data();
}

lod_status lod_destroy(lod_handle object) {
  return guarded(__func__, [&] {
    if (object == 0) return;
    // Held so that the object ends outside the lock.
    const std::shared_ptr<Object> ending = find<Object>(object);
    const std::scoped_lock lock(registry().mutex);
    registry().objects.erase(object);
  });
}
