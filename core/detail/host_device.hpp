// Function attributes that mean the same to a host compiler and to nvcc.
#pragma once

#ifdef __CUDACC__
#define TAUT_HOST_DEVICE __host__ __device__
#else
#define TAUT_HOST_DEVICE
#endif

/// A host and device function on a hot path. On the device, a call would move its arrays from
/// registers to memory.
#ifdef __CUDA_ARCH__
#define TAUT_INLINE TAUT_HOST_DEVICE inline __attribute__((always_inline))
#else
#define TAUT_INLINE TAUT_HOST_DEVICE inline
#endif

/// A host and device function on a rare path, whose registers and stack its callers should not pay.
#ifdef __CUDACC__
#define TAUT_OUT_OF_LINE TAUT_HOST_DEVICE inline __noinline__
#else
#define TAUT_OUT_OF_LINE inline __attribute__((noinline))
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
