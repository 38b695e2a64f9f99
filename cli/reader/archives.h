// The formats that hold other files. Members are handed over one by one, and never stored.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "bounds.h"
#include "input.h"

namespace cuda_arch_auto {

using MemberVisitor = std::function<void(const std::string& name, Input& member)>;

// A static library (GNU, BSD or Microsoft), or a Debian package.
bool is_ar(std::string_view head);
void read_ar(Input& input, const MemberVisitor& visit);

struct PackedVisitor {
  // Links and directories are members with no bytes.
  MemberVisitor member;
  std::function<void(const std::string& target)> hard_link;
  // For what `member` threw, if the archive itself is sound and the next member can be read.
  std::function<void(const ReadError& error)> bad_member;
};

// A zip, tar or cpio file, or an RPM package or compressed stream, whose one member has no name.
bool is_packed(std::string_view head);
void read_packed(Input& input, UnpackBudget& budget, const PackedVisitor& visit);

// Throws for a format that can hold GPU code and is not opened.
void refuse_unopened_format(std::string_view head);

// For a file of no known format: throws if its name promises one.
void refuse_misnamed(std::string_view head, const std::string& name);

// Whether the name is that of a library, a package or a file of GPU code.
bool is_named_as_code(const std::string& name);

}  // namespace cuda_arch_auto
