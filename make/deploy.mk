.PHONY: test-k8s test-image

DEPLOY_TOOLS := .tools/deploy
# Redis is of the version that k8s/ and compose.yaml name.
DEPLOY_PACKAGES := kubernetes-server=1.34 kubernetes-client=1.34 etcd=3 docker-compose=5 redis-server=8.8
PROMTOOL := .tools/prometheus/usr/bin/promtool
IMAGE_BASE := .tools/image-base.tar

test-k8s: $(VENV)/.test $(DEPLOY_TOOLS)/.fetched $(PROMTOOL) ## Apply k8s/ to a real API server; check it and compose.yaml
	$(BIN)/pytest tests/deploy --ignore=tests/deploy/test_image.py

test-image: $(VENV)/.test redis $(IMAGE_BASE) ## Build the image and play a game against it; needs root
	$(BIN)/pytest tests/deploy/test_image.py

# The recipe of a folder's `.fetched`: the target that wants it, and the packages.
define from_conda_forge
@rm -rf $(@D)
@conda=$$(command -v micromamba || command -v mamba || command -v conda) \
	|| { echo "make $(1) needs micromamba, mamba or conda, to fetch: $(2)" >&2; exit 1; }; \
	set -x; "$$conda" create --quiet --yes --prefix "$(abspath $(@D))" --override-channels -c conda-forge $(2)
@touch $@
endef

$(DEPLOY_TOOLS)/.fetched: make/deploy.mk
	$(call from_conda_forge,test-k8s,$(DEPLOY_PACKAGES))

# conda-forge's Prometheus lacks promtool. Debian's is only unpacked, as installing it would start a server.
$(PROMTOOL): UNPACKED := $(abspath .tools/prometheus)
$(PROMTOOL): APT = apt-get -qq -o "Dir::State::lists=$(UNPACKED)/apt/lists" -o "Dir::Cache=$(UNPACKED)/apt" -o Debug::NoLocking=1
$(PROMTOOL):
	@rm -rf "$(UNPACKED)" && mkdir -p "$(UNPACKED)/apt/lists/partial" "$(UNPACKED)/apt/archives/partial" $(@D)
	@if command -v promtool > /dev/null && found=$$(command -v prometheus); then \
		ln -s "$$found" "$$(command -v promtool)" $(@D); \
	elif command -v apt-get > /dev/null; then set -ex; $(APT) update; \
		$(APT) install --yes --download-only --no-install-recommends prometheus; \
		for package in "$(UNPACKED)"/apt/archives/prom*.deb; do dpkg-deb --extract "$$package" "$(UNPACKED)"; done; \
	else echo "make test-k8s needs prometheus and promtool on PATH, or apt-get to fetch them." >&2; exit 1; fi
	@rm -rf "$(UNPACKED)/apt" && touch -ch $@ && test -x $@

# A stand-in for the Python image, so that the test needs no container registry.
$(IMAGE_BASE): | image-programs
	@rm -rf --one-file-system $@.new && mkdir -p $@.new
	debootstrap --variant=minbase --include=python3-venv,ca-certificates bookworm $@.new $(DEBIAN_MIRROR) > $@.log \
		|| { tail $@.log >&2; exit 1; }
	tar -C $@.new --exclude='./dev/*' --exclude='./var/cache/apt/*' --exclude='./var/lib/apt/*' -cf $@.part .
	@rm -rf --one-file-system $@.new && mv $@.part $@

.PHONY: image-programs
image-programs:
	@for program in buildah debootstrap; do command -v $$program > /dev/null \
		|| { echo "make test-image needs $$program: apt-get install buildah debootstrap" >&2; exit 1; }; done
	@[ "$$(id -u)" = 0 ] || { echo "make test-image needs root, for debootstrap and the containers." >&2; exit 1; }
