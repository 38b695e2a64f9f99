// What NVIDIA's static runtime takes from MSVC's own runtime, and MinGW's lacks.
// NOLINTBEGIN(bugprone-reserved-identifier)

extern "C" {
unsigned long long __security_cookie = 1;
int _fltused = 0;
void __security_check_cookie() {}
int __GSHandlerCheck() { return 1; }  // ExceptionContinueSearch
}
// NOLINTEND(bugprone-reserved-identifier)
