// Files, picked or dropped anywhere on the page.

import { el } from "../common/dom.js";
import { Problem } from "../common/problems.js";
import { file } from "./fields.js";

/** `take` is given the list of files. main.js hands them to the open panel's `drop`. */
export function onFilesDropped(take) {
  for (const name of ["dragover", "dragleave", "drop"]) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.documentElement.classList.toggle("dragging", name === "dragover");
      const files = [...event.dataTransfer.files];
      if (name === "drop" && files.length) take(files);
    });
  }
}

/** A box for picking files, and the place in it for what is wrong with them. */
export function filePicker(label, take, { multiple = false } = {}) {
  const field = file(label);
  const [input, error] = field.querySelectorAll("input, .error");
  input.multiple = multiple;
  error.setAttribute("role", "alert");
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // So that picking the same file again reads it again.
    if (files.length) take(files);
  });
  return { node: el("div.drop", field), error };
}

/** The file, held in memory. Sent as it is, a folder would look like a failure of the network. */
export async function opened(chosen) {
  try {
    return new File([await chosen.arrayBuffer()], chosen.name);
  } catch {
    throw new Problem({ detail: "This is a folder, or a file that cannot be opened." });
  }
}
