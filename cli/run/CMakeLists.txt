target_sources(
  cuda-arch-auto
  PRIVATE env.cpp home.cpp project.cpp run.cpp setup.cpp summary.cpp torch.cpp variables.cpp
)
