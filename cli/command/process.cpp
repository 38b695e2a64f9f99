#include "command/process.h"

#include <uv.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>

namespace cuda_arch_auto {
namespace {

constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};

// Linux lists each process's children. Elsewhere only the process itself is ended.
void end_with_descendants(int pid) {
  const std::string id = std::to_string(pid);
  std::ifstream list("/proc/" + id + "/task/" + id + "/children");
  std::vector<int> children;
  for (int child = 0; list >> child;) {
    children.push_back(child);
  }
  uv_kill(pid, SIGTERM);
  for (const int child : children) {
    end_with_descendants(child);
  }
}

// A signal that is ignored, as under nohup, stays so for the programs that this one starts.
bool is_ignored([[maybe_unused]] int signal) {
#ifdef _WIN32
  return false;
#else
  struct sigaction action{};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
#endif
}

template <typename Handle>
void close_handle(Handle& handle) {
  auto* const base = reinterpret_cast<uv_handle_t*>(&handle);
  if (base->loop != nullptr && uv_is_closing(base) == 0) {
    uv_close(base, nullptr);
  }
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
      uv_pipe_init(loop, &pipe_, 0);
      pipe_.data = this;
      container.flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE);
      container.data.stream = reinterpret_cast<uv_stream_t*>(&pipe_);
    }
    return container;
  }

  void start() {
    if (reader_ != nullptr) {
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
  const Process::Reader* reader_ = nullptr;
  std::array<char, 4096> bytes_{};
};

struct Running {
  bool is_helper = false;
  Ending ending;
  uv_process_t child{};
  std::array<Stream, 2> streams;
  std::array<uv_signal_t, kSignals.size()> watches{};

  void close_streams() {
    for (Stream& stream : streams) {
      stream.close();
    }
  }

  void close_child() {
    close_handle(child);
    for (uv_signal_t& watch : watches) {
      close_handle(watch);
    }
  }
};

void on_signal(uv_signal_t* watch, int signal) {
  auto& running = *static_cast<Running*>(watch->data);
  running.ending.interrupt = signal;
  if (running.is_helper) {
    end_with_descendants(running.child.pid);
    running.close_streams();
  } else {
    uv_process_kill(&running.child, signal);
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
  std::vector<std::string> words = process.words;
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  uv_loop_t* const loop = uv_default_loop();
  Running running;
  running.is_helper = process.is_helper;
  running.child.data = &running;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    if (!is_ignored(kSignals.at(i))) {
      uv_signal_init(loop, &running.watches.at(i));
      running.watches.at(i).data = &running;
      uv_signal_start(&running.watches.at(i), on_signal, kSignals.at(i));
    }
  }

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
  if (running.ending.spawn_error == 0) {
    for (Stream& stream : running.streams) {
      stream.start();
    }
  } else {
    running.close_streams();
    running.close_child();
  }
  uv_run(loop, UV_RUN_DEFAULT);
  return running.ending;
}

void end_by_signal(int signal) {
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
  std::_Exit(128 + signal);
}

}  // namespace cuda_arch_auto
