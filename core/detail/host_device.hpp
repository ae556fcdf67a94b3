// Function attributes that mean the same to a host compiler and to nvcc.
#pragma once

#include <taut/core/detail/compiler.hpp>

#ifdef __CUDACC__
#define TAUT_HOST_DEVICE __host__ __device__
#else
#define TAUT_HOST_DEVICE
#endif

/// Marks a lambda that a back end runs. nvcc keeps state for a host-device lambda in each source
/// file, so the program crashes when the linker joins the functions of two files. A device lambda
/// has none.
#ifdef __NVCC__
#define TAUT_LAMBDA __device__
#else
#define TAUT_LAMBDA TAUT_HOST_DEVICE
#endif

/// A host and device function on a hot path. On the device, a call would move its arrays from
/// registers to memory.
#ifdef __CUDA_ARCH__
#define TAUT_INLINE TAUT_HOST_DEVICE inline __attribute__((always_inline))
#else
#define TAUT_INLINE TAUT_HOST_DEVICE inline
#endif

/// The same where the host's compiler must not leave a call either.
#define TAUT_ALWAYS_INLINE TAUT_HOST_DEVICE inline __attribute__((always_inline))

/// A host and device function on a rare path, whose registers and stack its callers should not pay.
#ifdef __CUDACC__
#define TAUT_OUT_OF_LINE TAUT_HOST_DEVICE inline __noinline__
#else
#define TAUT_OUT_OF_LINE inline __attribute__((noinline))
#endif

/// Has the host's compiler put all that a function calls in line.
#ifdef __CUDA_ARCH__
#define TAUT_FLATTEN
#else
#define TAUT_FLATTEN __attribute__((flatten))
#endif

/// An object that both host and device code may name.
#ifdef __CUDA_ARCH__
#define TAUT_CONSTANT [[maybe_unused]] __device__ constexpr
#else
#define TAUT_CONSTANT inline constexpr
#endif

/// Lets the next host and device template call a function that is for only one of them.
#ifdef __NVCC__
#define TAUT_CALLS_ANYTHING _Pragma("nv_exec_check_disable")
#else
#define TAUT_CALLS_ANYTHING
#endif

/// Unrolls the next loop on the host too, whose compiler can then make vectors of the one round it.
#ifdef __CUDA_ARCH__
#define TAUT_UNROLL_EVERYWHERE _Pragma("unroll")
#elif defined(__CUDACC__) || !defined(__OPTIMIZE__)
#define TAUT_UNROLL_EVERYWHERE
#else
#define TAUT_UNROLL_EVERYWHERE _Pragma("GCC unroll 16")
#endif

/// Keeps the host's compiler from unrolling a short loop, so that it makes a vector of it.
#if defined(__CUDACC__) || !defined(__OPTIMIZE__)
#define TAUT_VECTOR_LOOP
#else
#define TAUT_VECTOR_LOOP _Pragma("GCC unroll 1")
#endif

/// Unrolls the next loop on the device when `trips` is small: only then can the array that it
/// indexes stay in registers.
#ifdef __CUDA_ARCH__
#define TAUT_PRAGMA(text) _Pragma(#text)
#define TAUT_UNROLL(trips) TAUT_PRAGMA(unroll((trips) <= 24 ? (trips) : 1))
#define TAUT_UNROLL_ALL TAUT_PRAGMA(unroll)
#define TAUT_NO_UNROLL TAUT_PRAGMA(unroll 1)
#else
#define TAUT_UNROLL(trips)
#define TAUT_UNROLL_ALL
#define TAUT_NO_UNROLL
#endif
