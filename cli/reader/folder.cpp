#include "folder.h"

#include <uv.h>

#include <deque>
#include <set>
#include <utility>
#include <vector>

#include "archives.h"
#include "host.h"

namespace cuda_arch_auto {
namespace {

class FolderWalk {
 public:
  explicit FolderWalk(const FolderVisitor& visit) : visit_(visit) {}

  void run(const std::string& folder) {
    folders_.push_back(folder);
    while (!folders_.empty() || !links_.empty()) {
      const bool is_link = folders_.empty();
      std::deque<std::string>& queue = is_link ? links_ : folders_;
      const std::string path = std::move(queue.front());
      queue.pop_front();
      is_link ? follow(path) : enter(path);
    }
  }

 private:
  // A directory's entries tell their own types, which saves a call to the system for each.
  void enter(const std::string& folder) {
    if (!is_new(folder)) { return; }
    uv_fs_t request;
    const int status = uv_fs_scandir(nullptr, &request, folder.c_str(), 0, nullptr);
    const std::string prefix = folder.back() == '/' ? folder : folder + '/';
    std::vector<std::string> files;
    for (uv_dirent_t entry; status > 0 && uv_fs_scandir_next(&request, &entry) == 0;) {
      if (entry.type == UV_DIRENT_FILE) {
        files.push_back(prefix + entry.name);
      } else {
        (entry.type == UV_DIRENT_DIR ? folders_ : links_).push_back(prefix + entry.name);
      }
    }
    uv_fs_req_cleanup(&request);
    if (status < 0) { visit_.error(folder, uv_strerror(status)); }
    for (const std::string& file : files) { visit_.file(file); }
  }

  // A file system that does not number its files leaves the real path, which is slower to get.
  bool is_new(const std::string& folder) {
    uv_fs_t request;
    const bool is_numbered = uv_fs_stat(nullptr, &request, folder.c_str(), nullptr) == 0 && request.statbuf.st_ino != 0;
    const std::string key = is_numbered
                                ? std::to_string(request.statbuf.st_dev) + " " + std::to_string(request.statbuf.st_ino)
                                : real_path(std::filesystem::u8path(folder)).u8string();
    uv_fs_req_cleanup(&request);
    return entered_.insert(key).second;
  }

  // Opening a pipe or a device could block, so only regular files are handed on.
  void follow(const std::string& link) {
    uv_fs_t request;
    const int status = uv_fs_stat(nullptr, &request, link.c_str(), nullptr);
    const std::uint64_t type = status < 0 ? 0 : request.statbuf.st_mode & S_IFMT;
    uv_fs_req_cleanup(&request);
    const bool leads_nowhere = status == UV_ENOENT || status == UV_ELOOP || status == UV_ENOTDIR;
    if (type == S_IFREG) {
      visit_.file(link);
    } else if (type == S_IFDIR) {
      folders_.push_back(link);
    } else if (status < 0 && (!leads_nowhere || is_named_as_code(link))) {
      visit_.error(link, leads_nowhere ? "a link that leads to no file" : uv_strerror(status));
    }
  }

  const FolderVisitor& visit_;
  std::deque<std::string> folders_, links_;
  std::set<std::string> entered_;
};

}  // namespace

void walk_folder(const std::string& folder, const FolderVisitor& visit) { FolderWalk(visit).run(folder); }

}  // namespace cuda_arch_auto
