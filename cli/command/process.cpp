#include "command/process.h"

#include <uv.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "command/system.h"

#ifndef _WIN32
#include <unistd.h>
#endif

namespace cuda_arch_auto {
namespace {

#ifdef _WIN32
constexpr std::array kSignals = {SIGINT, SIGBREAK};
#else
constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
#endif

// What a signal handler shares with the event loop. libuv's own handlers would not tell whether the
// signal came from a terminal, which sends it to the other program as well.
volatile std::sig_atomic_t last_signal = 0;
volatile std::sig_atomic_t is_from_terminal = 0;
uv_async_t* wakeup = nullptr;

void note_signal(int signal, bool from_terminal) {
  last_signal = signal;
  is_from_terminal = from_terminal ? 1 : 0;
  uv_async_send(wakeup);
}

// Catches the signals that are not ignored, and returns those that are, as under nohup.
std::string catch_signals() {
  std::string ignored;
  for (const int signal : kSignals) {
#ifdef _WIN32
    std::signal(signal, [](int number) { note_signal(number, true); });
#else
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) {
      ignored += " " + std::to_string(signal);
      continue;
    }
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    action.sa_sigaction = [](int number, siginfo_t* origin, void* /*context*/) {
      note_signal(number, origin->si_code > 0 && number != SIGHUP);
    };
    sigaction(signal, &action, nullptr);
#endif
  }
  return ignored;
}

void release_signals() {
  for (const int signal : kSignals) {
    if (std::signal(signal, SIG_DFL) == SIG_IGN) { static_cast<void>(std::signal(signal, SIG_IGN)); }
  }
}

bool can_start(const std::string& name) {
  uv_fs_t request;
  return uv_fs_access(nullptr, &request, find_program(name).u8string().c_str(), X_OK, nullptr) == 0;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) { pointers.push_back(word.data()); }
  pointers.push_back(nullptr);
  return pointers;
}

// Linux lists each process's children. Elsewhere only the process itself is ended.
void end_with_descendants(int pid) {
  const std::string id = std::to_string(pid);
  std::ifstream list("/proc/" + id + "/task/" + id + "/children");
  std::vector<int> children;
  for (int child = 0; list >> child;) { children.push_back(child); }
  uv_kill(pid, SIGTERM);
  for (const int child : children) { end_with_descendants(child); }
}

template <typename Handle>
void close_handle(Handle& handle) {
  auto* const base = reinterpret_cast<uv_handle_t*>(&handle);
  if (base->loop != nullptr && uv_is_closing(base) == 0) { uv_close(base, nullptr); }
}

// One stream of the program: read through a pipe if there is a reader, else inherited.
class Stream {
 public:
  uv_stdio_container_t open(uv_loop_t* loop, uv_file file, const Process::Reader& reader) {
    uv_stdio_container_t container{};
    container.flags = UV_INHERIT_FD;
    container.data.fd = file;
    if (reader) {
      reader_ = &reader;
      // libuv would make a socket, which the program could not open as /dev/stdout.
      checked(uv_pipe(ends_.data(), UV_NONBLOCK_PIPE, 0), "cannot make a pipe");
      uv_pipe_init(loop, &pipe_, 0);
      uv_pipe_open(&pipe_, ends_[0]);
      pipe_.data = this;
      container.data.fd = ends_[1];
    }
    return container;
  }

  void start() {
    if (reader_ != nullptr) {
      uv_fs_t request;
      uv_fs_close(nullptr, &request, ends_[1], nullptr);
      uv_read_start(reinterpret_cast<uv_stream_t*>(&pipe_), lend_buffer, take);
    }
  }

  void close() { close_handle(pipe_); }

 private:
  static void lend_buffer(uv_handle_t* handle, std::size_t /*wanted*/, uv_buf_t* buffer) {
    auto& bytes = static_cast<Stream*>(handle->data)->bytes_;
    *buffer = uv_buf_init(bytes.data(), static_cast<unsigned>(bytes.size()));
  }

  static void take(uv_stream_t* pipe, ssize_t size, const uv_buf_t* buffer) {
    auto* const stream = static_cast<Stream*>(pipe->data);
    if (size < 0) {
      stream->close();
    } else {
      (*stream->reader_)({buffer->base, static_cast<std::size_t>(size)});
    }
  }

  uv_pipe_t pipe_{};
  std::array<uv_file, 2> ends_{};
  const Process::Reader* reader_ = nullptr;
  std::array<char, 4096> bytes_{};
};

struct Running {
  bool is_helper = false;
  Ending ending;
  uv_process_t child{};
  std::array<Stream, 2> streams;
  uv_async_t signals{};

  void close_streams() {
    for (Stream& stream : streams) { stream.close(); }
  }

  void close_child() {
    close_handle(child);
    release_signals();
    close_handle(signals);
  }
};

void on_signal(uv_async_t* signals) {
  auto& running = *static_cast<Running*>(signals->data);
  if (running.is_helper) {
    end_with_descendants(running.child.pid);
    running.close_streams();
  } else if (is_from_terminal == 0) {
    uv_process_kill(&running.child, last_signal);
  }
}

void on_end(uv_process_t* child, std::int64_t status, int signal) {
  auto& running = *static_cast<Running*>(child->data);
  running.ending.status = status;
  running.ending.signal = signal;
  running.close_child();
}

}  // namespace

Ending run_process(const Process& process) {
  uv_loop_t* const loop = uv_default_loop();
  Running running;
  running.is_helper = process.is_helper;
  running.child.data = running.signals.data = &running;
  uv_async_init(loop, &running.signals, on_signal);
  wakeup = &running.signals;
  last_signal = 0;

  std::vector<std::string> words = process.words;
  // libuv gives a new program the default action for every signal, so a shell ignores them again.
  // What cannot start is left to libuv, since the shell would report it in its own words.
  if (const std::string ignored = catch_signals(); !ignored.empty() && !process.is_helper && can_start(words.front())) {
    words.insert(words.begin(), {"/bin/sh", "-c", "trap ''" + ignored + "; exec \"$@\"", "sh"});
  }
  std::vector<char*> arguments = pointers_to(words);

  std::array<uv_stdio_container_t, 3> streams{};
  streams[0].flags = process.is_helper ? UV_IGNORE : UV_INHERIT_FD;
  streams[1] = running.streams[0].open(loop, 1, process.on_output);
  streams[2] = running.streams[1].open(loop, 2, process.on_error);
  uv_process_options_t options{};
  options.file = arguments.front();
  options.args = arguments.data();
  options.stdio = streams.data();
  options.stdio_count = static_cast<int>(streams.size());
  options.exit_cb = on_end;

  running.ending.spawn_error = uv_spawn(loop, &running.child, &options);
  for (Stream& stream : running.streams) { stream.start(); }
  if (running.ending.spawn_error != 0) { running.close_child(); }
  uv_run(loop, UV_RUN_DEFAULT);
  wakeup = nullptr;
  running.ending.interrupt = last_signal;
  return running.ending;
}

Ending become_process(std::vector<std::string> words) {
#ifdef _WIN32
  return run_process({std::move(words)});
#else
  execvp(words.front().c_str(), pointers_to(words).data());
  return {uv_translate_sys_error(errno)};
#endif
}

int exit_status_of(const Ending& ending) {
  if (ending.signal != 0) { throw Interrupted{ending.signal}; }
  return static_cast<int>(ending.status);
}

void end_by_signal(int signal) {
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
  std::_Exit(128 + signal);
}

}  // namespace cuda_arch_auto
