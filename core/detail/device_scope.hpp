// Which CUDA context a thread works in. cudaSetDevice will not do to go back to the one before: it
// creates a context on a device that had none, such as device 0 in a new thread.
#pragma once

struct CUctx_st;

namespace taut::detail {

/// Both create it if need be, and throw device_error if they cannot. The second makes none current.
CUctx_st* current_context();
CUctx_st* primary_context(int device);

/// Makes one of those the current one for a scope. A failure shows in the first call within it.
class device_scope {
 public:
  explicit device_scope(CUctx_st* context) noexcept;
  device_scope(const device_scope&) = delete;
  device_scope& operator=(const device_scope&) = delete;
  ~device_scope();

 private:
  bool has_pushed_;
};

}  // namespace taut::detail
