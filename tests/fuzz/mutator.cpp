// Most changes to the bytes of JSON only break its syntax, so most of these change a value instead.
#include <algorithm>
#include <random>

#include "runners/formats/json/json.hpp"
#include "runners/formats/json/lines.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace lodbench::runner {
namespace {

/// A long list of samples is not picked more often than a short one.
Value& pick(Value& root, std::minstd_rand& dice) {
  Value* value = &root;
  while (value == &root || dice() % 6 != 0) {
    if (!value->items().empty()) {
      value = &value->list()[dice() % value->items().size()];
    } else if (!value->fields().empty()) {
      value = value->record().find(value->fields().begin()[dice() % value->fields().size()].key);
    } else {
      break;
    }
  }
  return *value;
}

void change(Value& root, std::minstd_rand& dice) {
  static const List numbers{0, -1, 1, 2, 0.5, 3, 255, 65536, 4294967296.0, 1e15, 1e19, 1e308, -1e308, 1e-308};
  static const List others{Value(), true, "", "*", "full", "<b>\x1b[0m", List(), Record(), List{Value()}};
  const Value elsewhere = pick(root, dice);
  Value& value = pick(root, dice);
  const auto way = dice() % 8;
  if (way < 5 && value.is_number()) {
    value = numbers[dice() % numbers.size()];
  } else if (way < 3 && !value.items().empty()) {
    value.list().erase(value.list().begin() + static_cast<std::ptrdiff_t>(dice() % value.items().size()));
  } else if (way < 5 && !value.items().empty()) {
    value.list().push_back(Value(value.list()[dice() % value.items().size()]));
  } else {
    value = way % 2 == 0 ? elsewhere : others[dice() % others.size()];
  }
}

/// Empty unless the text is JSON, or lines of it.
std::string changed(std::string_view text, std::minstd_rand& dice) {
  Problems problems;
  if (std::optional<Value> whole = parse_json(text, "", problems)) {
    change(*whole, dice);
    return to_json_line(*whole);
  }
  List lines;
  each_json_line(text, [&](const JsonLine& line) {
    return !lines.emplace_back(parse_json(line.text, "", problems).value_or(Value())).is_null();
  });
  if (lines.empty() || lines.back().is_null()) return {};
  change(lines[dice() % 2 == 0 ? 0 : dice() % lines.size()], dice);
  std::string written;
  for (const Value& line : lines) written += to_json_line(line) + '\n';
  return written;
}

}  // namespace
}  // namespace lodbench::runner

// libFuzzer calls this, and has no header for it.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed);

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::minstd_rand dice(seed);
  const std::string text = dice() % 4 == 0 ? "" : lodbench::runner::changed(std::string(data, data + size), dice);
  if (text.empty() || text.size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(text, data);
  return text.size();
}
