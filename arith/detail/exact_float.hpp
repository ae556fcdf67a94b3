// Binary floats that never round: a number has as many limbs as its value needs. They serve the
// formulas that construct points and sizes, whose degrees are too high for a fixed width.
#pragma once

#include <cstdint>

#include <taut/arith/detail/limbs.hpp>
#include <taut/arith/detail/scaled_float.hpp>
#include <taut/core/sign.hpp>

namespace taut::detail {

class exact_float {
 public:
  /// The limbs within a number. The host takes more from the heap. On a device, a longer result and
  /// all that is made of it are lost.
  static constexpr int own_limbs = 16;

  // NOLINTBEGIN(*-member-init, *-use-equals-default): only the limbs in use are ever set.
  TAUT_INLINE exact_float() {}

  /// Requires a finite value.
  TAUT_INLINE explicit exact_float(double value) { assign(decode(value)); }

  TAUT_INLINE exact_float(const exact_float& other) { copy(other); }
  // NOLINTEND(*-member-init, *-use-equals-default)

  TAUT_INLINE exact_float& operator=(const exact_float& other) {
    if (this != &other) {
      copy(other);
    }
    return *this;
  }

  TAUT_INLINE ~exact_float() { static_cast<void>(resize(0)); }

  [[nodiscard]] TAUT_INLINE bool is_lost() const { return is_lost_; }

  [[nodiscard]] TAUT_INLINE taut::sign sign() const {
    return sign_of(is_negative_ ? -size_ : size_);
  }

  /// To 2^-100 of itself.
  [[nodiscard]] TAUT_OUT_OF_LINE scaled_float rounded() const {
    double_double sum;
    TAUT_NO_UNROLL
    for (int half = 0; half < 6; ++half) {
      const std::uint64_t bits = at(top() - 1 - (half / 2)) >> (half % 2 == 0 ? 32 : 0);
      const double part = static_cast<std::uint32_t>(bits) * power_of_two(-32 * (half + 1));
      sum = sum + double_double{is_negative_ ? -part : part, 0};
    }
    return scaled_float::of(sum, limb_bits * top());
  }

  TAUT_INLINE friend exact_float operator+(const exact_float& a, const exact_float& b) {
    return sum_of(a, b, b.is_negative_);
  }

  TAUT_INLINE friend exact_float operator-(const exact_float& a, const exact_float& b) {
    return sum_of(a, b, !b.is_negative_);
  }

  TAUT_OUT_OF_LINE friend exact_float operator*(const exact_float& a, const exact_float& b) {
    exact_float product;
    product.is_lost_ = a.is_lost_ || b.is_lost_;
    if (a.size_ != 0 && b.size_ != 0 && product.resize(a.size_ + b.size_)) {
      std::uint64_t* const limbs = product.data();
      TAUT_NO_UNROLL
      for (int i = 0; i < a.size_; ++i) {
        uint128 carry = 0;
        TAUT_NO_UNROLL
        for (int j = 0; j < b.size_; ++j) {
          carry += (uint128{a.data()[i]} * b.data()[j]) + (i == 0 ? 0 : limbs[i + j]);
          limbs[i + j] = static_cast<std::uint64_t>(carry);
          carry >>= limb_bits;
        }
        limbs[i + b.size_] = static_cast<std::uint64_t>(carry);
      }
      product.trim(a.lowest_ + b.lowest_, a.is_negative_ != b.is_negative_);
    }
    return product;
  }

 private:
  [[nodiscard]] TAUT_INLINE std::uint64_t* data() { return heap_ != nullptr ? heap_ : &own_[0]; }
  [[nodiscard]] TAUT_INLINE const std::uint64_t* data() const {
    return heap_ != nullptr ? heap_ : &own_[0];
  }
  [[nodiscard]] TAUT_INLINE int top() const { return lowest_ + size_; }

  /// The limb that counts 2^(64 place).
  [[nodiscard]] TAUT_INLINE std::uint64_t at(int place) const {
    return place >= lowest_ && place < top() ? data()[place - lowest_] : 0;
  }

  /// Forgets the limbs, and returns whether there is room for so many.
  TAUT_INLINE bool resize(int size) {
#ifdef __CUDA_ARCH__
    is_lost_ = is_lost_ || size > own_limbs;
#else
    if (heap_ != nullptr || size > own_limbs) [[unlikely]] {
      delete[] heap_;  // NOLINT(*-owning-memory): device code can have no smart pointer.
      heap_ = nullptr;
      heap_ = size > own_limbs ? new std::uint64_t[size] : nullptr;  // NOLINT(*-owning-memory)
    }
#endif
    size_ = is_lost_ ? 0 : size;
    return !is_lost_;
  }

  TAUT_OUT_OF_LINE void copy(const exact_float& other) {
    is_lost_ = other.is_lost_;
    is_negative_ = other.is_negative_;
    lowest_ = other.lowest_;
    resize(other.size_);
    TAUT_NO_UNROLL
    for (int k = 0; k < size_; ++k) {
      data()[k] = other.data()[k];
    }
  }

  TAUT_OUT_OF_LINE void assign(dyadic value) {
    const uint128 size = uint128{magnitude(value.mantissa)} << (value.exponent & (limb_bits - 1));
    own_[0] = static_cast<std::uint64_t>(size);
    own_[1] = static_cast<std::uint64_t>(size >> limb_bits);
    size_ = 2;
    trim(value.exponent >> 6, value.mantissa < 0);
  }

  /// Ends an operation, so that neither end has a limb of zero.
  TAUT_INLINE void trim(int lowest, bool is_negative) {
    std::uint64_t* const limbs = data();
    while (size_ > 0 && limbs[size_ - 1] == 0) {
      --size_;
    }
    int zeros = 0;
    while (zeros < size_ && limbs[zeros] == 0) {
      ++zeros;
    }
    size_ -= zeros;
    TAUT_NO_UNROLL
    for (int k = 0; zeros != 0 && k < size_; ++k) {
      limbs[k] = limbs[k + zeros];
    }
    lowest_ = size_ == 0 ? 0 : lowest + zeros;
    is_negative_ = is_negative;
  }

  /// a, and the magnitude of b with this sign.
  TAUT_OUT_OF_LINE static exact_float sum_of(const exact_float& a, const exact_float& b,
                                             bool is_b_negative) {
    const exact_float& one = a.size_ != 0 ? a : b;
    const exact_float& other = b.size_ != 0 ? b : a;
    const int lowest = detail::min(one.lowest_, other.lowest_);
    const int top = detail::max(one.top(), other.top());
    const bool subtracts = a.is_negative_ != is_b_negative;
    int differing = top - 1;
    while (subtracts && differing > lowest && a.at(differing) == b.at(differing)) {
      --differing;
    }
    const bool b_leads = subtracts && a.at(differing) < b.at(differing);
    const exact_float& first = b_leads ? b : a;
    const exact_float& second = b_leads ? a : b;
    exact_float sum;
    sum.is_lost_ = a.is_lost_ || b.is_lost_;
    if (sum.resize(differing - lowest + (subtracts ? 1 : 2))) {
      std::uint64_t* const limbs = sum.data();
      int128 carry = 0;
      TAUT_NO_UNROLL
      for (int k = 0; k < sum.size_; ++k) {
        const int128 term = second.at(lowest + k);
        carry += first.at(lowest + k) + (subtracts ? -term : term);
        limbs[k] = static_cast<std::uint64_t>(carry);
        carry >>= limb_bits;
      }
      sum.trim(lowest, a.is_negative_ != b_leads);
    }
    return sum;
  }

  std::uint64_t* heap_ = nullptr;
  int lowest_ = 0;  ///< The first limb counts 2^(64 lowest_).
  bool is_negative_ = false;
  bool is_lost_ = false;
  int size_ = 0;
  std::uint64_t own_[own_limbs];
};

}  // namespace taut::detail
