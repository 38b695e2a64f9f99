// What the stand-in has to find out once, and then keeps in the folder that it runs from.
#pragma once

#include <filesystem>
#include <string>

#include "command/json.h"
#include "nvcc/arch_flags.h"

namespace cuda_arch_auto {

// The folder that run/home.cpp makes, and the settings in it.
struct Home {
  std::filesystem::path root;
  Json settings;

  std::string text(const char* key) const { return settings.at(key); }
};

// The reply of query/Nvcc.cmake. It has the member `is_new` if the modules were asked just now.
Json repair_of(const Home& home, const ArchFlags& flags);

// Whether the host compiler that a call names fails with this nvcc, where ours can take its place.
bool must_replace_host(const Home& home, const std::string& host);

}  // namespace cuda_arch_auto
