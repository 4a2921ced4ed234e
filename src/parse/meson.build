subdir('dot')
subdir('like')
subdir('label')
