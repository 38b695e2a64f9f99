// Runs other programs, with no shell in between.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace cuda_arch_auto {

// Thrown when a signal ends the work, so that destructors clean up before the program ends by it.
struct Interrupted : std::exception {
  explicit Interrupted(int number) : signal(number) {}
  int signal;
};

struct Process {
  using Reader = std::function<void(std::string_view)>;

  std::vector<std::string> words;
  // Each is given what the program prints, as it comes. With none, the stream is this program's.
  Reader on_output = {};
  Reader on_error = {};
  // A signal to this program is passed on to that one. A helper has no standard input, and a
  // signal ends it together with all that it started.
  bool is_helper = false;
};

struct Ending {
  // Why the program did not start, as a libuv error; 0 if it did.
  int spawn_error = 0;
  std::int64_t status = 0;
  // The signal that ended it, and the last that this program got meanwhile; 0 for none.
  int signal = 0;
  int interrupt = 0;

  bool succeeded() const { return spawn_error == 0 && status == 0 && signal == 0; }
};

Ending run_process(const Process& process);

// Replaces this program with that one, where the system can.
Ending become_process(std::vector<std::string> words);

// The status with which this program passes on how that one ended. Throws if it was by a signal.
int exit_status_of(const Ending& ending);

// Ends this program so that its parent sees which signal it was.
[[noreturn]] void end_by_signal(int signal);

}  // namespace cuda_arch_auto
