#include "io/bytes/temporary_file.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <stdexcept>

#include <unistd.h>

namespace taut::io {
namespace {

/// No command writes more files than this at a time.
constinit std::array<std::atomic<const char*>, 8> doomed_paths{};

extern "C" void remove_temporary_files(int signal) {
  for (const std::atomic<const char*>& doomed : doomed_paths) {
    if (const char* const path = doomed.load()) {
      unlink(path);
    }
  }
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

/// A signal that the parent had us ignore, as nohup does, stays ignored.
void catch_ending_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
      // A file over the size limit is then a failed write, like one on a full disk.
      action.sa_handler = signal == SIGXFSZ ? SIG_IGN : remove_temporary_files;
      sigaction(signal, &action, nullptr);
    }
  }
}

}  // namespace

temporary_file::temporary_file(std::string path) : path_{std::move(path)} {
  catch_ending_signals();
  for (std::atomic<const char*>& doomed : doomed_paths) {
    if (doomed.load() == nullptr) {
      doomed.store(path_.c_str());
      return;
    }
  }
  throw std::length_error{"too many files are being written at once"};
}

temporary_file::~temporary_file() {
  unlink(path());
  for (std::atomic<const char*>& doomed : doomed_paths) {
    if (doomed.load() == path()) {
      doomed.store(nullptr);
    }
  }
}

}  // namespace taut::io
