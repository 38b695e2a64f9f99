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

Words split(const std::string& text, char separator) {
  Words words;
  for (std::size_t start = 0; start < text.size(); start += words.back().size() + 1) {
    words.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return words;
}

// Narrows CUDA_VISIBLE_DEVICES to the suitable GPUs that ctest has set aside for the test. Without
// a resource spec those are the first ones, which the test has locked. Returns any obstacle.
std::string claim_gpus() {
  const std::string count = take_order("COUNT");
  const Words suitable = split(take_order("SUITABLE"), ',');
  const bool has_own_choice = take_order("VISIBLE") != variable("CUDA_VISIBLE_DEVICES");
  if (count.empty() || has_own_choice) { return ""; }
  std::string slots;
  const std::string groups = variable("CTEST_RESOURCE_GROUP_COUNT");
  for (int group = 0; !groups.empty() && group < std::stoi(groups); ++group) {
    slots += variable("CTEST_RESOURCE_GROUP_" + std::to_string(group) + "_GPUS");
  }
  std::string visible;
  int found = 0;
  for (const std::string& gpu : suitable) {
    const std::size_t equals = gpu.find('=');
    const bool is_given = slots.find("id:" + gpu.substr(0, equals) + ",") != std::string::npos;
    if ((is_given || groups.empty()) && found < std::stoi(count)) {
      visible += (found++ == 0 ? "" : ",") + gpu.substr(equals + 1);
    }
  }
  if (found < std::stoi(count)) {
    return "The test needs " + count + " suitable GPU(s), and the resource spec gave it " + std::to_string(found) +
           ". Its \"gpus\" are numbered as CUDA sees them, from 0.";
  }
  set_variable("CUDA_VISIBLE_DEVICES", visible);
  return "";
}

#ifdef _WIN32
// Windows passes one command line, which the child splits again.
std::string quoted(const std::string& word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') { text.append(backslashes + 1, '\\'); }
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
  if (status != -1 || errno == 0) { std::exit(static_cast<int>(status)); }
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
  if (obstacle.empty()) { obstacle = claim_gpus(); }
  if (!obstacle.empty()) {
    const char* verdict = must_run ? "failed, as CUDA_ARCH_AUTO_REQUIRE_GPU is on" : "skipped";
    std::printf("CudaArchAuto: %s. %s\n", verdict, obstacle.c_str());
    const int skip = 77;
    return must_run ? EXIT_FAILURE : skip;
  }

  // An emulator's words are empty before a program that needs none.
  Words command = split(take_order("PREFIX"), '\n');
  char** program = std::find_if(argv + 1, argv + argc - 1, [](char* word) { return *word != 0; });
  command.insert(command.end(), program, argv + argc);
  become(command);
  // Any exit status would pass a test that has WILL_FAIL.
  std::abort();
}
