{% load static %}(({ src, dataset }) => {
  import(new URL("{% static 'gatte/webchat/widget.js' %}", src)).then((widget) =>
    widget.start(new URL(".", src), "wholePage" in dataset),
  );
})(document.currentScript);
