// The formats that hold other files. Members are handed over one by one, and never stored.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "bounds.h"
#include "input.h"

namespace cuda_arch_auto {

using MemberVisitor = std::function<void(const std::string& name, Input& member)>;

// A static library (GNU, BSD or Microsoft).
bool is_ar(std::string_view head);
void read_ar(Input& input, const MemberVisitor& visit);

// A zip file (which a wheel is), a tar file, or a gzip stream, whose one member has no name.
bool is_packed(std::string_view head);
void read_packed(Input& input, UnpackBudget& budget, const MemberVisitor& visit);

}  // namespace cuda_arch_auto
