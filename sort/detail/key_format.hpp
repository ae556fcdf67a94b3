// Keys as rows of words, so that one compiled sort serves every type.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <taut/core/detail/bits.hpp>

namespace taut::detail {

enum class word_kind : std::uint8_t { unsigned_integer, signed_integer, floating };

template <class T>
constexpr word_kind kind_of() {
  if (std::floating_point<T>) {
    return word_kind::floating;
  }
  return std::is_signed_v<T> ? word_kind::signed_integer : word_kind::unsigned_integer;
}

template <class Word>
constexpr Word top_bit = Word{1} << ((8 * sizeof(Word)) - 1);

template <class Word>
constexpr Word infinity_bits = static_cast<Word>(sizeof(Word) == 8 ? 0x7ffULL << 52 : 0xffU << 23);

/// An unsigned integer that orders as the number with these bits does. -0 and 0 share one, and all
/// NaNs share the highest.
template <class Word>
TAUT_INLINE Word ordered_word(Word bits, word_kind kind) {
  constexpr Word top = top_bit<Word>;
  if (kind != word_kind::floating) {
    return kind == word_kind::signed_integer ? bits ^ top : bits;
  }
  const Word ordered = (bits & top) != 0 ? Word{0} - bits : bits | top;
  return (bits & ~top) > infinity_bits<Word> ? ~Word{0} : ordered;
}

/// The words that order a key, the most significant first. There are at most seven.
class key_format {
 public:
  key_format() = default;
  explicit constexpr key_format(int word_bytes) : word_bytes_{word_bytes} {}

  /// With one more word, which is `place` words into the key.
  [[nodiscard]] constexpr key_format then(int place, word_kind kind) const {
    key_format longer = *this;
    const auto field = (std::uint64_t{4} * place) + static_cast<std::uint64_t>(kind);
    longer.fields_ |= field << (8 * longer.words_++);
    return longer;
  }

  [[nodiscard]] TAUT_INLINE constexpr int word_bytes() const { return word_bytes_; }
  [[nodiscard]] TAUT_INLINE constexpr int words() const { return words_; }
  [[nodiscard]] TAUT_INLINE int place(int word) const { return field(word) / 4; }
  [[nodiscard]] TAUT_INLINE word_kind kind(int word) const {
    return static_cast<word_kind>(field(word) % 4);
  }

 private:
  [[nodiscard]] TAUT_INLINE int field(int word) const {
    return static_cast<std::uint8_t>(fields_ >> (8 * word));
  }

  int word_bytes_ = 0;
  int words_ = 0;
  std::uint64_t fields_ = 0;  ///< A byte each. An array would leave a GPU's registers.
};

/// `count` numbers of type T in a row.
template <class T>
constexpr key_format format_of_numbers(int count) {
  key_format format{sizeof(T)};
  for (int place = 0; place < count; ++place) {
    format = format.then(place, kind_of<T>());
  }
  return format;
}

/// The same word of every key in an array.
template <class Word>
struct word_column {
  const std::byte* first;
  int stride;  ///< In bytes.
  word_kind kind;

  template <class Index>
  [[nodiscard]] TAUT_INLINE Word bits(Index i) const {
#ifdef __CUDA_ARCH__
    return *reinterpret_cast<const Word*>(first + (i * stride));
#else
    Word word;
    memcpy(&word, first + (static_cast<std::size_t>(i) * stride), sizeof word);
    return word;
#endif
  }

  template <class Index>
  TAUT_INLINE Word operator[](Index i) const {
    return ordered_word(bits(i), kind);
  }
};

template <class Word>
struct key_array {
  const std::byte* first;
  int stride;
  key_format format;

  [[nodiscard]] TAUT_INLINE word_column<Word> column(int word) const {
    return {first + (format.place(word) * sizeof(Word)), stride, format.kind(word)};
  }

  /// Whether key a goes before key b, given that they agree before `word`. Of equal keys the lower
  /// index does, which makes any sort by this order stable.
  template <class Index>
  [[nodiscard]] TAUT_INLINE bool before(Index a, Index b, int word) const {
    TAUT_NO_UNROLL
    for (; word < format.words(); ++word) {
      const word_column<Word> words = column(word);
      if (const Word left = words[a], right = words[b]; left != right) {
        return left < right;
      }
    }
    return a < b;
  }
};

}  // namespace taut::detail
