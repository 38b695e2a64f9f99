// Asks the CUDA driver for its GPUs, or launches the probe kernel on them. It loads the driver at
// run time, so it needs no toolkit.
//
//   driver_probe SECONDS
//     Prints a machine file on one line. It also has the `library` that was loaded, or else the
//     name that is `absent` or the loader's `error`; and the `call` that failed with its `code`.
//   driver_probe SECONDS IMAGE CAPABILITY...
//     Once standard input ends, launches the kernel in IMAGE on one GPU of each CAPABILITY (86 for
//     8.6), and prints "launch CAPABILITY CALL CODE" for each. CALL is `verified` or `wrong` if the
//     kernel ran, and `gone` if there is no such GPU.
//
// The exit status is 124 after SECONDS without an end. A crash leaves the output unfinished.
// It reports and never judges: the CMake modules validate every value.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "platform.h"

namespace {

// From cuda.h.
constexpr int kMajorAttribute = 75;
constexpr int kMinorAttribute = 76;

constexpr int kNoSuchCall = -2;
constexpr int kMostDevices = 1024;

// Calls the driver by name, and keeps the last failure.
class Driver {
 public:
  Driver() : library_(probe::open_driver()) {}

  void* library() const { return library_; }
  const char* failed_call() const { return failed_call_; }
  int code() const { return code_; }

  template <typename... Arguments>
  int ask(const char* name, Arguments... arguments) const {
    void* symbol = library_ != nullptr ? probe::find_symbol(library_, name) : nullptr;
    return symbol != nullptr ? reinterpret_cast<int (*)(Arguments...)>(symbol)(arguments...) : kNoSuchCall;
  }

  template <typename... Arguments>
  bool call(const char* name, Arguments... arguments) {
    const int code = ask(name, arguments...);
    if (code != 0) {
      failed_call_ = name;
      code_ = code;
    }
    return code == 0;
  }

  // Initialises the driver; 0 if that fails.
  int count_devices() {
    int count = 0;
    if (!call("cuInit", 0U) || !call("cuDeviceGetCount", &count)) { return 0; }
    if (count < 0 || count > kMostDevices) {
      failed_call_ = "count";
      code_ = count;
      return 0;
    }
    return count;
  }

 private:
  void* library_;
  const char* failed_call_ = "";
  int code_ = 0;
};

struct Device {
  int handle = 0;
  int major = 0;
  int minor = 0;
};

// The capability is 0.0 if it cannot be read.
Device get_device(Driver& driver, int ordinal) {
  Device device;
  const bool is_read = driver.call("cuDeviceGet", &device.handle, ordinal) &&
                       driver.call("cuDeviceGetAttribute", &device.major, kMajorAttribute, device.handle) &&
                       driver.call("cuDeviceGetAttribute", &device.minor, kMinorAttribute, device.handle);
  return is_read ? device : Device();
}

void write_text(FILE* out, const char* key, const char* text) {
  fprintf(out, "\"%s\": \"", key);
  for (; *text != '\0'; ++text) {
    const auto byte = static_cast<unsigned char>(*text);
    fprintf(out, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
  }
  fprintf(out, "\", ");
}

void write_device(FILE* out, Driver& driver, int ordinal) {
  const Device device = get_device(driver, ordinal);
  char name[256] = {};
  const bool is_named = driver.ask("cuDeviceGetName", &name[0], int{sizeof name - 1}, device.handle) == 0;
  fprintf(out, ordinal == 0 ? "{" : ", {");
  write_text(out, "name", is_named ? name : "");

  // Only the second version tells MIG instances apart.
  unsigned char uuid[16] = {};
  if (driver.ask("cuDeviceGetUuid_v2", &uuid[0], device.handle) == 0 ||
      driver.ask("cuDeviceGetUuid", &uuid[0], device.handle) == 0) {
    fprintf(out, "\"uuid\": \"");
    for (int i = 0; i < 16; ++i) { fprintf(out, i == 4 || i == 6 || i == 8 || i == 10 ? "-%02x" : "%02x", uuid[i]); }
    fprintf(out, "\", ");
  }
  fprintf(out, "\"compute_capability\": \"%d.%d\"}", device.major, device.minor);
}

void list_devices(FILE* out) {
  fprintf(out, "{\"format\": 1, ");
  Driver driver;
  if (driver.library() == nullptr) {
    const char* error = probe::open_error();
    write_text(out, error != nullptr ? "error" : "absent", error != nullptr ? error : probe::kDriver);
  } else {
    write_text(out, "library", probe::library_path(driver.library()));
  }
  const int count = driver.count_devices();
  int version = 0;
  if (driver.ask("cuDriverGetVersion", &version) == 0 && version >= 1000 && version < 100000) {
    fprintf(out, "\"driver_cuda\": \"%d.%d\", ", version / 1000, version % 1000 / 10);
  }
  fprintf(out, "\"devices\": [");
  for (int ordinal = 0; ordinal < count; ++ordinal) { write_device(out, driver, ordinal); }
  fprintf(out, "], ");
  write_text(out, "call", driver.failed_call());
  fprintf(out, "\"code\": %d}\n", driver.code());
}

// The first fat binary in the file at `path`, which clang leaves inside an object file.
const char* read_image(const char* path) {
  alignas(8) static char bytes[1 << 22];
  FILE* file = fopen(path, "rb");
  if (file == nullptr) { return nullptr; }
  const size_t size = fread(bytes, 1, sizeof bytes - 1, file);
  fclose(file);
  for (size_t at = 0; at + 8 <= size; at += 8) {
    if (memcmp(bytes + at, "\x50\xED\x55\xBA", 4) == 0) { return bytes + at; }
  }
  return nullptr;
}

struct Outcome {
  const char* call;
  int code;
};

// The kernel's answer depends on a fresh seed, so no stale memory can pass for it.
Outcome launch(Driver& driver, const Device& device, const char* image) {
  void* context = nullptr;
  void* module = nullptr;
  void* kernel = nullptr;
  void* none = nullptr;
  uint64_t memory = 0;
  auto seed = static_cast<unsigned>(time(nullptr));
  void* parameters[] = {&memory, &seed};
  unsigned result = 0;
  const bool has_run = driver.call("cuCtxCreate_v2", &context, 0U, device.handle) &&
                       driver.call("cuModuleLoadData", &module, image) &&
                       driver.call("cuModuleGetFunction", &kernel, module, "cuda_arch_auto_probe") &&
                       driver.call("cuMemAlloc_v2", &memory, sizeof result) &&
                       driver.call("cuLaunchKernel", kernel, 1U, 1U, 1U, 1U, 1U, 1U, 0U, none, &parameters[0], none) &&
                       driver.call("cuMemcpyDtoH_v2", &result, memory, sizeof result);
  if (!has_run) { return {driver.failed_call(), driver.code()}; }
  return {result == ~seed * 3U ? "verified" : "wrong", 0};
}

void launch_on_each(FILE* out, const char* image_path, char** capabilities) {
  Driver driver;
  const int count = driver.count_devices();  // This overlaps with the kernel's compilation.
  probe::wait_for_end_of_input();
  const char* image = read_image(image_path);
  for (; image != nullptr && *capabilities != nullptr; ++capabilities) {
    const long capability = strtol(*capabilities, nullptr, 10);
    Outcome outcome =
        count == 0 && driver.code() != 0 ? Outcome{driver.failed_call(), driver.code()} : Outcome{"gone", 100};
    // One GPU may be busy while its twin is free.
    for (int ordinal = 0; ordinal < count && outcome.code != 0; ++ordinal) {
      const Device device = get_device(driver, ordinal);
      if (device.major == capability / 10 && device.minor == capability % 10) {
        outcome = launch(driver, device, image);
      }
    }
    fprintf(out, "launch %ld %s %d\n", capability, outcome.call, outcome.code);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 && argc < 4) {
    fputs("usage: driver_probe SECONDS [IMAGE CAPABILITY...]\n", stderr);
    return 2;
  }
  const bool is_launch = argc > 2;
  const auto seconds = static_cast<unsigned>(strtoul(argv[1], nullptr, 10));
  return probe::run_guarded(seconds, is_launch,
                            [=](FILE* out) { is_launch ? launch_on_each(out, argv[2], argv + 3) : list_devices(out); });
}
