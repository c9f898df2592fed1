// A service worker, since phones show notifications only through one. It answers no request, and so keeps no file.

addEventListener("install", () => skipWaiting());

addEventListener("notificationclick", (event) => {
  const link = event.notification.data;
  event.notification.close();
  const showTable = (tabs) => tabs.find(({ url }) => url === link)?.focus() ?? clients.openWindow(link);
  event.waitUntil(clients.matchAll({ type: "window", includeUncontrolled: true }).then(showTable));
});
