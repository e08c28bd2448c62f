// A file from a dropped folder carries its path as `relativePath`, but Streamlit sends only `webkitRelativePath`.
// Without the folders, every vendor's "call1.txt" would arrive under the same name.
if (!window.keepsDroppedPaths) {
  window.keepsDroppedPaths = true;
  const native = Object.getOwnPropertyDescriptor(File.prototype, "webkitRelativePath");
  Object.defineProperty(File.prototype, "webkitRelativePath", {
    get() {
      return native.get.call(this) || (this.relativePath ?? "").replace(/^\.?\//, "");
    },
  });
}
