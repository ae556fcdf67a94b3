#include "io/read/json_items.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

/// The characters that `scan` must see. Others are just copied, once an item has begun.
constexpr auto json_marks = [] {
  std::array<bool, 256> marks{};
  for (const unsigned char c : std::string_view{"\"\\[]{},\r\n"}) {
    marks[c] = true;
  }
  return marks;
}();

/// Whether the text ends with the key "features" and its colon.
bool ends_with_features_key(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t:") + 1);
  return text.ends_with("\"features\"") && !text.ends_with(R"(\"features")");
}

bool ends_with_comma(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t") + 1).ends_with(',');
}

/// An object's "type" is looked for this far beyond its "features".
constexpr std::size_t type_reach = std::size_t{1} << 20;

/// Of the string at the front, with its quotes.
std::size_t string_size(std::string_view json) {
  std::size_t end = 1;
  for (; end < json.size() && json[end] != '"'; ++end) {
    end += json[end] == '\\' ? 1 : 0;
  }
  return std::min(end + 1, json.size());
}

/// The outermost object's "type", in quotes, if it is in a piece of that which starts at `depth`.
std::string_view outer_type(std::string_view json, int depth) {
  for (bool is_next = false; !json.empty();) {
    const std::string_view token = json.substr(0, json.front() == '"' ? string_size(json) : 1);
    json.remove_prefix(token.size());
    if (is_next && token.size() > 1) {
      return token;
    }
    if (depth == 1 && token == "\"type\"") {
      is_next = json.find_first_not_of(" \t\r\n") == json.find(':');
    }
    depth += token == "[" || token == "{" ? 1 : 0;
    if ((token == "]" || token == "}") && --depth == 0) {
      break;
    }
  }
  return {};
}

/// A string with U+FFFD in the place of each surrogate that lacks its other half.
std::string with_whole_characters(std::string text) {
  const auto is_half = [&](std::size_t at, std::string_view second_digits) {
    return at + 6 <= text.size() && same_letters(text.substr(at, 3), "\\ud") &&
           second_digits.find(lower_letter(text[at + 3])) != std::string_view::npos;
  };
  for (std::size_t at = 0; (at = text.find('\\', at)) != std::string::npos; at += 2) {
    if (is_half(at, "89ab") && is_half(at + 6, "cdef")) {
      at += 6;
    } else if (is_half(at, "89abcdef")) {
      text.replace(at, 6, "\\ufffd");
    }
  }
  return text;
}

}  // namespace

std::string made_strict(std::string_view json) {
  std::string plain;
  for (std::size_t end = 0; !json.empty(); json.remove_prefix(end)) {
    end = json.front() == '"'
              ? string_size(json)
              : std::clamp<std::size_t>(json.find_first_of("\"[]{},: "), 1, json.size());
    const std::string word{json.substr(0, end)};
    if (word == "NaN" || word == "Infinity" || word == "-Infinity") {
      plain += "null";
    } else {
      const bool long_integer =
          end > 19 && word.find_first_not_of("-0123456789") == std::string::npos;
      plain += long_integer ? '"' + word + '"' : with_whole_characters(word);
    }
  }
  return plain;
}

bool json_splitter::split(std::size_t bytes, std::vector<json_item>& items) {
  const std::string_view window = source_->peek(bytes + type_reach);
  const std::string_view text = window.substr(0, bytes);
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    if (std::string& item = current().text; !item.empty() && !escaped_) {
      while (end < text.size() && !json_marks[static_cast<unsigned char>(text[end])]) {
        ++end;
      }
      item.append(text, at, end - at);
      after_return_ = after_return_ && end == at;
    }
    if (end < text.size()) {
      ahead_ = window.substr(end + 1, type_reach);
      scan(text[end++], items);
    }
    at = end;
  }
  if (current().text.size() > longest_item) {
    fail("a feature is longer than the limit of 1 GiB");
  }
  if (text.empty() && depth_ != 0) {
    fail("the file is truncated: its JSON ends with a bracket or a string still open");
  }
  return source_->skip(text.size()) != 0;
}

void json_splitter::scan(char c, std::vector<json_item>& items) {
  line_ += c == '\r' || (c == '\n' && !after_return_) ? 1 : 0;
  after_return_ = c == '\r';
  if (in_string_) {
    in_string_ = escaped_ || c != '"';
    escaped_ = !escaped_ && c == '\\';
    current().text += c;
  } else if (c == '\n' || c == '\r' || c == ' ' || c == '\t') {
    current().text.append(current().text.empty() ? 0 : 1, ' ');
  } else if (c == '{' || c == '[') {
    open(c);
  } else if (depth_ == 0) {
    // A sequence may put a record separator before each text, and DOS a mark after the last.
    if (c != '\x1e' && c != '\x1a' && c != ',') {
      fail(excerpt({&c, 1}) + " stands outside the JSON");
    }
  } else if (c == '}' || c == ']') {
    close(c, items);
  } else if (c == ',' && depth_ == list_depth_) {
    end_element(false, items);
  } else {
    in_string_ = c == '"';
    current().line = current().text.empty() ? line_ : current().line;
    current().text += c;
  }
}

void json_splitter::open(char bracket) {
  if (++depth_ > deepest) {
    fail(fmt::format("the JSON nests deeper than the limit of {}", deepest));
  }
  bool starts_list = bracket == '[' && list_depth_ == 0 &&
                     (depth_ == 1 || (depth_ == 2 && ends_with_features_key(outer_.text)));
  if (starts_list && depth_ == 2 && !std::exchange(outer_.has_features, true)) {
    // Only a collection has features. In any other object, the name means nothing.
    std::string_view type = outer_type(outer_.text, 0);
    type = type.empty() ? outer_type(ahead_, 2) : type;
    outer_.is_split = type.empty() || same_letters(type, "\"FeatureCollection\"");
  }
  starts_list &= depth_ == 1 || outer_.is_split;
  current().line = current().text.empty() ? line_ : current().line;
  current().text += bracket;
  if (starts_list) {
    list_depth_ = depth_;
    list_has_comma_ = false;
  }
}

void json_splitter::close(char bracket, std::vector<json_item>& items) {
  if (ends_with_comma(current().text)) {  // The parser would know only the item's first line.
    fail("the JSON has a comma too many");
  }
  if (depth_ == list_depth_) {
    end_element(true, items);
    list_depth_ = 0;
  }
  current().text += bracket;
  if (--depth_ == 0) {
    json_item outer = std::exchange(outer_, {});
    if (outer.text != "[]") {
      outer.whole = true;
      items.push_back(std::move(outer));
    }
  }
}

void json_splitter::end_element(bool last, std::vector<json_item>& items) {
  if (!element_.text.empty()) {
    items.push_back(element_);
    element_.text.clear();
  } else if (!last || list_has_comma_) {
    fail("the JSON has a comma too many");
  }
  list_has_comma_ = true;
}

void json_splitter::fail(const message& problem) const {
  throw file_error{source_->name(), "line {}: {}", line_, problem};
}

}  // namespace taut::io
