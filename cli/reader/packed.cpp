#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <memory>
#include <new>
#include <optional>

#include "archives.h"
#include "bounds.h"
#include "bytes.h"
#include "formats.h"

namespace cuda_arch_auto {
namespace {

constexpr std::size_t kBlockSize = 64 * kKiB;

enum class Packing { zip, tar, gzip };

std::optional<Packing> packing_of(std::string_view head) {
  constexpr std::size_t kTarMagicOffset = 257;
  if (starts_with(head, "PK\3\4")) {
    return Packing::zip;
  }
  if (starts_with(head, "\x1F\x8B\x08")) {
    return Packing::gzip;
  }
  if (head.size() == kHeadSize && starts_with(head.substr(kTarMagicOffset), "ustar")) {
    return Packing::tar;
  }
  return std::nullopt;
}

// libarchive, reading from an Input.
class Unpacker {
 public:
  Unpacker(Input& input, Packing packing, UnpackBudget& budget)
      : input_(input), budget_(budget), archive_(archive_read_new(), archive_read_free) {
    if (!archive_) {
      throw std::bad_alloc();
    }
    support(packing);
    archive_read_set_callback_data(archive_.get(), this);
    archive_read_set_read_callback(archive_.get(), on_read);
    if (input.size()) {
      archive_read_set_seek_callback(archive_.get(), on_seek);
    }
    check(archive_read_open1(archive_.get()));
  }

  // Null after the last.
  archive_entry* next_member() {
    archive_entry* entry = nullptr;
    const bool ended = check(archive_read_next_header(archive_.get(), &entry)) == ARCHIVE_EOF;
    return ended ? nullptr : entry;
  }

  std::size_t read(char* to, std::size_t count) {
    const la_ssize_t size = archive_read_data(archive_.get(), to, count);
    if (size < 0) {
      fail();
    }
    budget_.spend(size);
    return size;
  }

 private:
  void support(Packing packing) {
    archive* const handle = archive_.get();
    if (packing == Packing::tar) {
      archive_read_support_format_tar(handle);
    } else if (packing == Packing::gzip) {
      // Appended, not detected: libarchive would unpack gzip within gzip, outside the budget.
      archive_read_support_format_raw(handle);
      archive_read_support_format_empty(handle);
      check(archive_read_append_filter(handle, ARCHIVE_FILTER_GZIP));
    } else if (input_.size()) {
      archive_read_support_format_zip_seekable(handle);
    } else {
      archive_read_support_format_zip_streamable(handle);
    }
  }

  // A warning is about such things as a name's encoding, and leaves the data good.
  int check(int status) const {
    if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) {
      fail();
    }
    return status;
  }

  [[noreturn]] void fail() const {
    if (input_error_) {
      std::rethrow_exception(input_error_);
    }
    const char* const cause = archive_error_string(archive_.get());
    const std::string text = cause != nullptr ? cause : "no cause given";
    throw ReadError("a truncated, corrupt or encrypted archive (" +
                    text.substr(0, text.find_last_not_of('\n') + 1) + ")");
  }

  // An exception cannot pass through C, so it waits here until libarchive has returned.
  static la_ssize_t on_read(archive* /*handle*/, void* data, const void** block) {
    auto& self = *static_cast<Unpacker*>(data);
    try {
      const std::string_view bytes = self.input_.view(self.position_, kBlockSize);
      self.position_ += bytes.size();
      *block = bytes.data();
      return static_cast<la_ssize_t>(bytes.size());
    } catch (...) {
      self.input_error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  static la_int64_t on_seek(archive* /*handle*/, void* data, la_int64_t offset, int whence) {
    auto& self = *static_cast<Unpacker*>(data);
    const std::uint64_t size = self.input_.size().value_or(0);
    const std::uint64_t from_start = whence == SEEK_CUR ? self.position_ : 0;
    const std::uint64_t position = (whence == SEEK_END ? size : from_start) + offset;
    if (position > size) {
      return ARCHIVE_FATAL;
    }
    self.position_ = position;
    return static_cast<la_int64_t>(position);
  }

  Input& input_;
  UnpackBudget& budget_;
  std::uint64_t position_ = 0;
  std::exception_ptr input_error_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

class MemberStream final : public BufferedInput {
 public:
  explicit MemberStream(Unpacker& unpacker) : unpacker_(unpacker) {}
  std::optional<std::uint64_t> size() const override { return std::nullopt; }

 private:
  std::size_t read(std::uint64_t offset, char* to, std::size_t count) override {
    if (offset < position_) {
      throw ReadError("corrupt: its headers point backwards");
    }
    while (position_ < offset && !ended_) {
      next(to, std::min<std::uint64_t>(count, offset - position_));
    }
    return ended_ ? 0 : next(to, count);
  }

  std::size_t next(char* to, std::size_t count) {
    const std::size_t size = unpacker_.read(to, count);
    position_ += size;
    ended_ = size == 0;
    return size;
  }

  Unpacker& unpacker_;
  std::uint64_t position_ = 0;
  bool ended_ = false;
};

std::string name_of(archive_entry* entry) {
  const char* const name = archive_entry_pathname_utf8(entry);
  const char* const raw = name != nullptr ? name : archive_entry_pathname(entry);
  return raw != nullptr ? raw : "(no name)";
}

}  // namespace

bool is_packed(std::string_view head) { return packing_of(head).has_value(); }

void read_packed(Input& input, UnpackBudget& budget, const MemberVisitor& visit) {
  const Packing packing = packing_of(input.view(0, kHeadSize)).value_or(Packing::zip);
  Unpacker unpacker(input, packing, budget);
  while (archive_entry* const entry = unpacker.next_member()) {
    MemberStream member(unpacker);
    visit(packing == Packing::gzip ? "" : name_of(entry), member);
    // To find the next member of a streamed zip, libarchive may have to unpack the rest of this
    // one. Doing it here counts it.
    if (packing == Packing::zip && !input.size()) {
      member.view(kBeyondAnyFile, kBlockSize);
    }
  }
}

}  // namespace cuda_arch_auto
