#!/usr/bin/env node
// `npx sugi`, and every command of sugi-dot: the program goes by the name that it was called by.
import { basename } from "node:path";
import { nativeProgram, runNative } from "./native.js";

const [, script = "sugi", ...words] = process.argv;
const name = basename(script, ".js");
const program = nativeProgram();
if (program) runNative(program, name, words);
else (await import("./webassembly.js")).runWebAssembly(name, words);
