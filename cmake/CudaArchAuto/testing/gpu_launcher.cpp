// Starts a test on the GPUs that ctest gave it, or skips it.
//
//   gpu_launcher PROGRAM [ARGUMENT...]
//
// Allot.cmake leaves its orders in the environment, as _CUDA_ARCH_AUTO_<NAME>:
//   OBSTACLE    why the test cannot run
//   MUST_RUN    set if that is a failure
//   COUNT       how many GPUs it gets
//   SUITABLE    those that it can use, as "<resource id>=<name for CUDA_VISIBLE_DEVICES>,..."
//   VISIBLE     the CUDA_VISIBLE_DEVICES that ctest saw
//   PREFIX      the words to put before the command, one to a line
// Without them it just runs the program.
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace {

using Words = std::vector<std::string>;

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

void set_variable(const std::string& name, const std::string& value) {
#ifdef _WIN32
  _putenv_s(name.c_str(), value.c_str());
#else
  if (value.empty()) {
    unsetenv(name.c_str());
  } else {
    setenv(name.c_str(), value.c_str(), 1);
  }
#endif
}

// Reads an order and removes it, since the test may run a ctest of its own.
std::string take_order(const std::string& name) {
  std::string value = variable("_CUDA_ARCH_AUTO_" + name);
  set_variable("_CUDA_ARCH_AUTO_" + name, "");
  return value;
}

// What follows `key` in `text`, up to the next comma; empty if `key` is not there.
std::string field(const std::string& text, const std::string& key) {
  const std::string padded = "," + text + ",";
  const std::size_t at = padded.find("," + key);
  if (at == std::string::npos) {
    return "";
  }
  const std::size_t start = at + 1 + key.size();
  return padded.substr(start, padded.find(',', start) - start);
}

// The names of up to `count` of the `suitable` GPUs that ctest has set aside for this test.
Words allotted_gpus(const std::string& suitable, std::size_t count) {
  Words names;
  for (int group = 0; names.size() < count; ++group) {
    const std::string slot = variable("CTEST_RESOURCE_GROUP_" + std::to_string(group) + "_GPUS");
    if (slot.empty()) {
      break;
    }
    const std::string name = field(suitable, field(slot, "id:") + "=");
    if (!name.empty() && std::find(names.begin(), names.end(), name) == names.end()) {
      names.push_back(name);
    }
  }
  return names;
}

// Narrows CUDA_VISIBLE_DEVICES to the test's GPUs. Returns the obstacle, if there is one.
std::string claim_gpus() {
  const std::string count = take_order("COUNT");
  const std::string suitable = take_order("SUITABLE");
  const bool has_own_choice = take_order("VISIBLE") != variable("CUDA_VISIBLE_DEVICES");
  if (count.empty() || has_own_choice || variable("CTEST_RESOURCE_GROUP_COUNT").empty()) {
    return "";
  }
  const Words names = allotted_gpus(suitable, std::stoul(count));
  if (names.size() < std::stoul(count)) {
    return "The test needs " + count + " suitable GPU(s), and the resource spec gave it " +
           std::to_string(names.size()) + ". Its \"gpus\" are numbered as CUDA sees them, from 0.";
  }
  std::string visible;
  for (const std::string& name : names) {
    visible += (visible.empty() ? "" : ",") + name;
  }
  set_variable("CUDA_VISIBLE_DEVICES", visible);
  return "";
}

Words take_prefix() {
  const std::string lines = take_order("PREFIX");
  Words words;
  for (std::size_t start = 0; start < lines.size(); start += words.back().size() + 1) {
    words.push_back(lines.substr(start, lines.find('\n', start) - start));
  }
  return words;
}

#ifdef _WIN32
// Windows passes one command line, which the child splits again.
std::string quoted(const std::string& word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') {
      text.append(backslashes + 1, '\\');
    }
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + "\"";
}
#endif

// Becomes the command, so that ctest sees its exit status and its signals. Returns on failure.
void become(Words command) {
  const std::string program = command.front();
  std::vector<char*> pointers;
  for (std::string& word : command) {
#ifdef _WIN32
    word = quoted(word);
#endif
    pointers.push_back(&word[0]);
  }
  pointers.push_back(nullptr);
#ifdef _WIN32
  errno = 0;
  const auto status = _spawnvp(_P_WAIT, program.c_str(), pointers.data());
  if (status != -1 || errno == 0) {
    std::exit(static_cast<int>(status));
  }
#else
  // As ctest does: the working directory first, then PATH.
  execv(program.c_str(), pointers.data());
  execvp(program.c_str(), pointers.data());
#endif
  std::perror(("CudaArchAuto: cannot start " + program).c_str());
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("usage: gpu_launcher PROGRAM [ARGUMENT...]\n", stderr);
    return 2;
  }
  const bool must_run = !take_order("MUST_RUN").empty();
  std::string obstacle = take_order("OBSTACLE");
  if (obstacle.empty()) {
    obstacle = claim_gpus();
  }
  if (!obstacle.empty()) {
    const char* verdict = must_run ? "failed, as CUDA_ARCH_AUTO_REQUIRE_GPU is on" : "skipped";
    std::printf("CudaArchAuto: %s. %s\n", verdict, obstacle.c_str());
    const int skip = 77;
    return must_run ? EXIT_FAILURE : skip;
  }

  Words command = take_prefix();
  command.insert(command.end(), argv + 1, argv + argc);
  become(command);
  // Any exit status would pass a test that has WILL_FAIL.
  std::abort();
}
