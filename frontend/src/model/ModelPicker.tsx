/** Which of the connected models answers in this conversation. */
export function ModelPicker() {
  return null;
}
