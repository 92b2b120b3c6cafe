root_test_deps = [test_support_dep, dxlift_dep]

foreach name : ['validate', 'encoding', 'convert', 'layout', 'memory']
  test('root-signature-' + name,
    executable('test_root_' + name, 'test_' + name + '.c', 'example.c',
      dependencies: root_test_deps),
    suite: 'root-signature')
endforeach

test('root-signature-corpus',
  executable('test_root_corpus', 'test_corpus.c', 'example.c', dependencies: root_test_deps),
  env: test_env, suite: 'root-signature')

root_peer_dep = dependency('libvkd3d-shader', required: false)
if root_peer_dep.found()
  test('root-signature-peer',
    executable('test_root_peer', 'test_peer.c', 'example.c',
      dependencies: [root_test_deps, root_peer_dep.as_system()]),
    env: test_env, suite: 'root-signature')
endif
