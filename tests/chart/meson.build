c_tests += {'chart': {}}
