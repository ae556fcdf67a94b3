// What a reader has to tell the user. It names options, and each front end spells those its own
// way.
#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <fmt/format.h>

namespace taut::io {

/// One of read_options, by its name in Python, and perhaps a value for it.
struct option {
  std::string_view name;
  std::string value{};
};

class message;

/// fmt checks a field for an option or a message as one for text.
template <class... Arguments>
using message_format = fmt::format_string<
    std::conditional_t<std::same_as<Arguments, message> || std::same_as<Arguments, option>,
                       std::string_view, const Arguments&>...>;

class message {
 public:
  message() = default;
  message(std::string text) : parts_{std::move(text)} {}
  message(const char* text) : message{std::string{text}} {}
  message(option named) : parts_{std::move(named)} {}

  /// As fmt::format, with no numbered fields. Options and messages among the arguments stay whole.
  template <class... Arguments>
  static message of(message_format<Arguments...> format, const Arguments&... arguments) {
    message made;
    std::string_view rest{fmt::string_view{format}.data(), fmt::string_view{format}.size()};
    (made.fill_field(rest, arguments), ...);
    made.parts_.emplace_back(std::string{rest});
    return made;
  }

  [[nodiscard]] bool empty() const { return text().empty(); }

  [[nodiscard]] std::string worded(const std::function<std::string(const option&)>& spell) const {
    std::string all;
    for (const auto& part : parts_) {
      all += part.index() == 0 ? std::get<std::string>(part) : spell(std::get<option>(part));
    }
    return all;
  }

  /// With each option as name=value.
  [[nodiscard]] std::string text() const {
    return worded([](const option& named) { return std::string{named.name} + '=' + named.value; });
  }

  friend message operator+(message first, const message& second) {
    first.parts_.insert(first.parts_.end(), second.parts_.begin(), second.parts_.end());
    return first;
  }

 private:
  /// Takes `rest` up to the end of its first field.
  template <class Argument>
  void fill_field(std::string_view& rest, const Argument& argument) {
    const std::size_t end = rest.find('}') + 1;
    if constexpr (std::same_as<Argument, message> || std::same_as<Argument, option>) {
      *this = std::move(*this) + std::string{rest.substr(0, rest.find('{'))} + argument;
    } else {
      parts_.emplace_back(fmt::vformat(rest.substr(0, end), fmt::make_format_args(argument)));
    }
    rest.remove_prefix(end);
  }

  std::vector<std::variant<std::string, option>> parts_;
};

}  // namespace taut::io
