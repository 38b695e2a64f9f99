target_sources(cuda-arch-auto PRIVATE inspect.cpp inspect_json.cpp inspect_text.cpp)
target_link_libraries(cuda-arch-auto PRIVATE cuda-arch-auto-reader)
