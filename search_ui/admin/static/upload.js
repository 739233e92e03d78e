// Says what would be refused before a large file has been sent for nothing.
const form = document.querySelector("form.upload");
const { file, mode, confirm } = form.elements;
const sending = document.getElementById("sending");

form.addEventListener("change", () => {
  const most = Number(file.dataset.mostMb);
  const tooLarge = file.files[0]?.size > most * 2 ** 20;
  file.setCustomValidity(tooLarge ? `This file is over ${most} MB. Compress it first.` : "");
  confirm.required = mode.value === "replace";
});
form.addEventListener("submit", () => (sending.textContent = "Sending the file…"));
addEventListener("pageshow", () => (sending.textContent = ""));
