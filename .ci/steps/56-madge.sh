# shellcheck shell=bash
# madge, with sugi as its only Graphviz.
need_node
npm ci --prefix tests/compat/madge --loglevel error
node --test tests/compat/madge/madge.test.js
