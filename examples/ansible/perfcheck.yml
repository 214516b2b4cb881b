---
# Runs perfcheck on every host and collects reports/HOST.json. See docs/fleet.md.
#
#   ansible-playbook -i INVENTORY --become perfcheck.yml
#   perfcheck report reports/*.json
- name: Check that profiling works
  hosts: all
  gather_facts: false
  vars:
    # A play's variables outrank an inventory's, so the defaults have names of their own.
    arguments: "{{ perfcheck_arguments | default(['all']) }}"
    reports: "{{ perfcheck_reports | default('reports') | realpath }}"
    report: "{{ reports }}/{{ inventory_hostname }}.json"
    places: "{{ [perfcheck_programs] if perfcheck_programs is defined else usual_places }}"
    usual_places:
      - "{{ playbook_dir }}/../../build"  # a checkout
      - "{{ playbook_dir }}/../.."  # the release archives
      - "{{ playbook_dir }}/../../../../../lib/perfcheck"  # an installation
      - /usr/local/lib/perfcheck
      - /usr/lib/perfcheck
    debian_names:
      x86_64: amd64
      aarch64: arm64
      armv7l: armhf
      armv8l: armhf
      mips64: mips64el
      ppc64le: ppc64el
    machine: "{{ ansible_facts.architecture }}"
    target: "{{ perfcheck_target | default(debian_names[machine] | default(machine)) }}"
    programs: >-
      {{ places | map('regex_replace', '$', '/' ~ target ~ '/perfcheck') | select('file') | list }}

  tasks:
    # Or a host that is down would seem to be as it was last time.
    - name: Remove the last report
      ansible.builtin.file:
        path: "{{ report }}"
        state: absent
      delegate_to: localhost
      become: false

    - name: Find the architecture
      ansible.builtin.setup:
        gather_subset: ["!all", "!min", platform]

    - name: Choose the static program
      ansible.builtin.assert:
        that: programs | length > 0
        fail_msg: >-
          There is no {{ target }}/perfcheck in {{ places | map('realpath') | join(', ') }}.
          Run "make static TARGET={{ target }}", or set perfcheck_programs.
        quiet: true

    - name: Make a folder
      ansible.builtin.tempfile:
        state: directory
        path: "{{ perfcheck_folder | default('/var/tmp') }}"
        prefix: perfcheck.
      register: folder

    - name: Use the folder
      block:
        - name: Copy the program
          ansible.builtin.copy:
            src: "{{ programs[0] | realpath }}"
            dest: "{{ folder.path }}/perfcheck"
            mode: "0755"

        # What perfcheck finds is in the report. A task fails only if there is none.
        - name: Run it
          ansible.builtin.command:
            argv: "{{ ['./perfcheck'] + arguments + saving }}"
            chdir: "{{ folder.path }}"
          vars:
            saving: [--label, "{{ inventory_hostname }}", --save, report.json]
          register: run
          changed_when: false
          failed_when: run.rc not in [0, 1, 4, 99]

        - name: Collect the report
          ansible.builtin.fetch:
            src: "{{ folder.path }}/report.json"
            dest: "{{ report }}"
            flat: true

      always:
        - name: Remove the folder
          ansible.builtin.file:
            path: "{{ folder.path }}"
            state: absent
