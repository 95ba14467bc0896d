#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "core/support/text/words.hpp"
#include "runners/formats/json/json.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t deepest_nesting = 64;

/// Strict JSON, in which each bare NaN or Infinity has become a null. `nulls` says what each null stands for.
struct StrictText {
  std::string text;
  List nulls;
};

/// The length of the string, comment, word or single character at the start of `rest`.
std::size_t token_length(std::string_view rest) {
  const auto through = [rest](std::string_view end) {
    return std::min(rest.find(end, 2), rest.size() - end.size()) + end.size();
  };
  if (rest.starts_with("//")) return through("\n");
  if (rest.starts_with("/*")) return through("*/");
  std::size_t length = 1;
  if (rest[0] == '"') {
    while (length < rest.size() && rest[length] != '"') length += rest[length] == '\\' ? 2U : 1U;
    return std::min(length + 1, rest.size());
  }
  const auto in_word = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-'; };
  while (in_word(rest[0]) && length < rest.size() && in_word(rest[length])) ++length;
  return length;
}

std::optional<Value> meaning_of_null(std::string_view token) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (token == "null") return Value();
  if (token == "NaN" || token == "-NaN" || token == "nan" || token == "-nan")
    return std::numeric_limits<double>::quiet_NaN();
  if (token == "Infinity" || token == "inf") return infinity;
  if (token == "-Infinity" || token == "-inf") return -infinity;
  return std::nullopt;
}

StrictText make_strict(std::string_view rest) {
  StrictText strict;
  strict.text.reserve(rest.size());
  std::size_t open_comma = std::string::npos;
  while (!rest.empty()) {
    const std::string_view token = rest.substr(0, token_length(rest));
    rest.remove_prefix(token.size());
    if ((token == "]" || token == "}") && open_comma != std::string::npos) strict.text[open_comma] = ' ';
    const bool is_blank = token[0] == '/' || std::isspace(static_cast<unsigned char>(token[0])) != 0;
    if (!is_blank) open_comma = token == "," ? strict.text.size() : std::string::npos;

    const std::optional<Value> meaning = token.size() >= 3 ? meaning_of_null(token) : std::nullopt;
    if (meaning) strict.nulls.push_back(*meaning);
    strict.text += meaning ? "null" : token;
  }
  return strict;
}

class Builder final : public nlohmann::json::json_sax_t {
 public:
  Builder(const List& nulls, const std::string& file, Problems& problems)
      : nulls_(nulls), file_(file), problems_(problems) {}

  Value take() { return std::move(root_); }

  bool null() override { return add(next_null_ < nulls_.size() ? nulls_[next_null_++] : Value()); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Record()); }
  bool start_array(std::size_t /*size*/) override { return open(List()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    Level& level = levels_.back();
    level.key = name;
    level.repeats_key = !level.keys.insert(name).second;
    if (level.repeats_key) problems_.add({file_, place(), "this key appears twice; keep one"});
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::detail::exception& error) override {
    // Such as "[json.exception.parse_error.101] parse error at line 2, column 5: syntax error while parsing ...".
    const std::string_view text = error.what();
    const std::size_t line = text.find("line ");
    const std::size_t colon = text.find(": ");
    const bool has_position = line < colon && colon != std::string_view::npos;
    const std::size_t dash = text.find(" - ");
    const std::string_view cause = text.substr(dash != std::string_view::npos ? dash + 3 : text.find("] ") + 2);
    problems_.add({file_, has_position ? std::string(text.substr(line, colon - line)) : place(),
                   fmt::format("not valid JSON: {}", shortened(cause, 160))});
    return false;
  }

 private:
  struct Level {
    Value container;
    std::string key;
    std::set<std::string> keys;
    bool repeats_key = false;
  };

  [[nodiscard]] std::string place() const {
    std::string path;
    for (const Level& level : levels_) {
      path = level.container.is_list() ? item_place(path, level.container.list().size()) : field_place(path, level.key);
    }
    return path;
  }

  bool add(Value value) {
    if (levels_.empty()) {
      root_ = std::move(value);
    } else if (Level& level = levels_.back(); level.container.is_list()) {
      level.container.list().push_back(std::move(value));
    } else if (!level.repeats_key) {
      level.container.record().append(level.key, std::move(value));
    }
    return true;
  }

  bool open(Value container) {
    if (levels_.size() == deepest_nesting) {
      problems_.add({file_, "", fmt::format("nested more than {} deep; check its brackets", deepest_nesting)});
      return false;
    }
    levels_.push_back({std::move(container)});
    return true;
  }

  bool close() {
    Value container = std::move(levels_.back().container);
    levels_.pop_back();
    return add(std::move(container));
  }

  const List& nulls_;
  std::size_t next_null_ = 0;
  const std::string& file_;
  Problems& problems_;
  std::vector<Level> levels_;
  Value root_;
};

}  // namespace

std::optional<Value> parse_json(std::string_view text, const std::string& file, Problems& problems) {
  if (trimmed(text).empty()) {
    problems.add({file, "", "it is empty, where JSON such as {...} is expected"});
    return std::nullopt;
  }
  if (text.find('\0') != std::string_view::npos) {
    problems.add({file, "", "it holds binary data, where JSON is expected; save it as UTF-8 text"});
    return std::nullopt;
  }
  const StrictText strict = make_strict(text);
  Builder builder(strict.nulls, file, problems);
  if (!nlohmann::json::sax_parse(strict.text, &builder, nlohmann::json::input_format_t::json, true, true)) {
    return std::nullopt;
  }
  return builder.take();
}

std::optional<Value> read_json_file(const std::string& path, Problems& problems, std::size_t largest_bytes) {
  const std::optional<std::string> text = read_text_file(path, problems, largest_bytes);
  return text ? parse_json(*text, path, problems) : std::nullopt;
}

}  // namespace lodbench::runner
