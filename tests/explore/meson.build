c_tests += {'explore': {}}
