// A stand-in for libcuda.so.1. It runs no GPU code: it reads the headers of a fat binary, applies
// NVIDIA's documented rules for what loads where, and plays the probe kernel's part.
// stand_in_driver.py describes the STAND_IN_CUDA_* variables that set it up.

#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Gpu {
  int index;
  int major;
  int minor;
};

int current = 0;

std::string setting(const std::string& name) {
  const char* value = std::getenv(("STAND_IN_CUDA_" + name).c_str());
  return value != nullptr ? value : "";
}

std::vector<std::string> split(const std::string& text) {
  std::vector<std::string> items;
  std::istringstream stream(text);
  for (std::string item; std::getline(stream, item, ',');) { items.push_back(item); }
  return items;
}

// As the real one, it takes indices and UUIDs, and stops at the first item that names no GPU.
std::vector<Gpu> visible() {
  std::vector<Gpu> all;
  for (const std::string& item : split(setting("GPUS"))) {
    all.push_back({static_cast<int>(all.size()), std::stoi(item), std::stoi(item.substr(item.find('.') + 1))});
  }
  const char* filter = std::getenv("CUDA_VISIBLE_DEVICES");
  if (filter == nullptr) { return all; }
  std::vector<Gpu> kept;
  for (const std::string& item : split(filter)) {
    const bool is_uuid = item.size() > 5 && item[3] == '-';
    char* end = nullptr;
    const std::string digits = is_uuid ? item.substr(4, 2) : item;
    const size_t index = std::strtoul(digits.c_str(), &end, is_uuid ? 16 : 10);
    if (digits.empty() || *end != '\0' || index >= all.size()) { break; }
    kept.push_back(all[index]);
  }
  return kept;
}

// Logs the call and does what the test asked of it. Gives the code to fail with, or 0.
int enter(const char* call) {
  if (FILE* log = std::fopen(setting("LOG").c_str(), "a")) {
    std::fprintf(log, "%s\n", call);
    std::fclose(log);
  }
  if (!setting("CHATTER").empty()) {
    std::puts("{\"devices\": [{\"compute_capability\": \"5.2\"}]} 5.2 sm_52");
    std::fputs("warning: 7.0\n", stderr);
    std::fflush(stdout);
  }
  const std::string action = setting(call);
  while (action == "hang") { pause(); }
  if (action == "crash") { __builtin_trap(); }
  return action.empty() ? 0 : std::stoi(action);
}

template <typename T>
T read_at(const char* bytes, size_t offset) {
  T value;
  std::memcpy(&value, bytes + offset, sizeof value);
  return value;
}

// CUDA 11.0 writes PTX 7.0, 12.0 writes 8.0, and so on; from 12.6 on the minor lags behind.
bool knows_ptx(int major, int minor) {
  const int version = std::stoi(setting("VERSION"));
  return (major + 4) * 1000 + minor * 10 <= version;
}

int load(const char* image, const Gpu& gpu) {
  const int capability = gpu.major * 10 + gpu.minor;
  int code = 209;
  const size_t end = 16 + read_at<uint64_t>(image, 8);
  for (size_t at = 16; at < end; at += read_at<uint32_t>(image, at + 4) + read_at<uint64_t>(image, at + 8)) {
    const bool is_ptx = read_at<uint16_t>(image, at) == 1;
    const int arch = read_at<int32_t>(image, at + 28);
    const auto flags = read_at<uint64_t>(image, at + 40);
    const bool needs_same_chip = (flags & 0x100000) != 0;
    const bool needs_same_major = !is_ptx || (flags & 0x200000) != 0;
    if (arch > capability || (needs_same_chip && arch != capability) || (needs_same_major && arch / 10 != gpu.major)) {
      continue;
    }
    if (!is_ptx || knows_ptx(read_at<uint16_t>(image, at + 26), read_at<uint16_t>(image, at + 24))) { return 0; }
    code = 222;
  }
  return code;
}

}  // namespace

#define DRIVER_CALL(name, parameters, ...)              \
  extern "C" int name parameters {                      \
    if (const int code = enter(#name)) { return code; } \
    __VA_ARGS__;                                        \
    return 0;                                           \
  }

// clang-format off
DRIVER_CALL(cuInit, (unsigned), if (visible().empty()) { return 100; })
DRIVER_CALL(cuDriverGetVersion, (int* version), *version = std::stoi(setting("VERSION")))
DRIVER_CALL(cuDeviceGetCount, (int* count),
            *count = setting("COUNT").empty() ? static_cast<int>(visible().size()) : std::stoi(setting("COUNT")))
DRIVER_CALL(cuDeviceGet, (int* device, int ordinal), *device = ordinal)
DRIVER_CALL(cuDeviceGetName, (char* name, int size, int),
            std::snprintf(name, size, "%s", setting("NAME").c_str()))
DRIVER_CALL(cuDeviceGetUuid_v2, (char* uuid, int device), std::memset(uuid, visible()[device].index, 16))
DRIVER_CALL(cuDeviceGetAttribute, (int* value, int attribute, int device),
            *value = attribute == 75 ? visible()[device].major : visible()[device].minor)
DRIVER_CALL(cuCtxCreate_v2, (void**, unsigned, int device), current = device;
            if (setting("BUSY") == std::to_string(device)) { return 46; })
DRIVER_CALL(cuModuleLoadData, (void**, const char* image),
            if (const int code = load(image, visible()[current])) { return code; })
DRIVER_CALL(cuModuleGetFunction, (void**, void*, const char*), {})
DRIVER_CALL(cuMemAlloc_v2, (void** memory, size_t size), *memory = std::calloc(1, size))
DRIVER_CALL(cuLaunchKernel,
            (void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void*, void** parameters, void**),
            unsigned* result = *static_cast<unsigned**>(parameters[0]);
            result[0] = setting("IDLE").empty() ? ~*static_cast<unsigned*>(parameters[1]) * 3U : 0)
DRIVER_CALL(cuMemcpyDtoH_v2, (void* to, const void* from, size_t size), std::memcpy(to, from, size))
// clang-format on
